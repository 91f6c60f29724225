"""Ways for a browser test to play at the table page, as a child would."""

from playwright.sync_api import expect

from games import live
from games.engine.answers import solve
from games.engine.moves import (
    Cut,
    Deal,
    Finish,
    GiveAnswer,
    Pass,
    PickSide,
    PlayCard,
    SetJokers,
    TakeCard,
    TypeCalculation,
)
from games.engine.solver import most_cards, nearest
from games.engine.typed import write_number
from games.tables.templatetags.table import question
from tests.playing import choose_move, play_until, view_of

_QUESTIONS = ("score", "distance")  # phases


class TablePage:
    """One seat's page. It reads the database only to choose moves and to know what to wait for."""

    def __init__(self, page, table, seat_number=0):
        self.page, self.table, self.seat_number = page, table, seat_number

    def open(self):
        self.page.goto(self.table.get_absolute_url())
        if self.page.locator("[data-opens-itself]").count():
            self.page.keyboard.press("Escape")
        return self

    @property
    def view(self):
        return view_of(self.table, self.seat_number)

    @property
    def seat(self):
        self.table.reload()
        return self.table.seating[self.seat_number]

    def press(self, selector):
        self.page.click(selector)

    def enter(self, selector, text):
        self.page.fill(selector, text)

    def wait_until_shown(self, selector, text=""):
        expect(self.page.locator(selector)).to_contain_text(text)

    def send(self, selector):
        """Press a button that makes a move, and wait until the page shows that it was saved."""
        saved = f"{self.seat_number}:{self.seat.move_count + 1}"
        self.press(selector)
        self.wait_until_shown(f"#game[data-count='{saved}']")

    def choose_step(self, left, operation, right):
        self.press(f"#piece-{left}")
        self.press(f"[name=operation][value='{operation}']")
        self.press(f"#piece-{right}")

    def step(self, left, operation, right, answer):
        self.choose_step(left, operation, right)
        self.answer(answer)

    def answer(self, answer):
        self.enter("#answer", write_number(answer))
        self.send("#check")

    def type_calculation(self, text):
        if not self.page.is_visible("#typed"):
            self.press("#type-instead")
        self.enter("#typed", text)
        self.send("#check-typed")

    def make(self, move):
        match move:
            case Cut():
                self.send("#cut")
            case PickSide(side):
                self.send(f"#{side}")
            case PlayCard(code):
                self.send(f"button#piece-{code}")
            case SetJokers(value):
                self.send(f"#joker-{value}")
            case Deal():
                self.send("#deal")
            case TakeCard():
                self.send("#take-card")
            case GiveAnswer():
                self.wait_until_shown(".asked", question(self.view.question, self.view.notation))
                self.answer(solve(self.view.question))
            case TypeCalculation(text):
                self.type_calculation(text)
            case Finish():
                self.send("#finish")
            case Pass():
                self.press("#pass")
                self.send("#really-pass")

    def make_best_move(self):
        self.make(choose_move(self.table, self.seat_number))


class Tapping(TablePage):
    """Builds each calculation a step at a time."""

    def make(self, move):
        if not isinstance(move, TypeCalculation):
            return super().make(move)
        view = self.view
        solve = most_cards if self.table.game == "quad" else nearest
        values = [int(piece.value) for piece in view.workspace.pieces]
        for step in solve(values, view.target, view.options.arithmetic).steps:
            pieces = sorted(self.view.workspace.pieces, key=lambda piece: -piece.card_count)
            left = next(piece for piece in pieces if piece.value == step.left)
            right = next(piece for piece in pieces if piece.value == step.right and piece != left)
            self.step(left.id, step.operation, right.id, step.result)
        return self.send("#finish")


class ByTouch(Tapping):
    def press(self, selector):
        self.page.tap(selector)

    def enter(self, selector, text):
        for character in text:
            self.press(f"[data-key='{character}']")


def play_to_the_end(*pages):
    """Every page makes its best moves, with no slips, until the game is over."""
    while awaited := [each for each in pages if each.seat.awaited]:
        awaited[0].make_best_move()
    for each in pages:
        expect(each.page.locator(".outcome")).to_be_visible()


def play_first_and_last_turns(*pages):
    """The turns between are like the first, so they are played off the page."""

    def in_first_turn(page):
        return page.seat.awaited and (not page.seat.turn_count or page.view.phase in _QUESTIONS)

    while starting := list(filter(in_first_turn, pages)):
        starting[0].make_best_move()
    table = pages[0].table
    last = table.turns_each - 1
    play_until(table, lambda table: all(page.seat.turn_count >= last for page in pages))
    for page in pages:
        latest = live.revision([page.seat.topic, page.seat.player.student.school_class.topic])
        expect(page.page.locator("#game")).to_have_attribute("data-revision", str(latest))
    play_to_the_end(*pages)
