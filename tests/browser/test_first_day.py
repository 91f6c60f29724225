"""From an empty data folder to scores in the admin, knowing only what the pages show."""

import re

from playwright.sync_api import expect

from games.engine.arithmetic import Arithmetic
from games.engine.solver import most_cards, nearest
from tests.servers import Server

PASSWORD = "a sample password"


class Child:
    """Plays as well as the cards allow, but gets the first answer of each game wrong."""

    def __init__(self, page):
        self.page = page
        self.asked = 0

    def play(self):
        """Returns the accuracy that the game should show."""
        self.asked = 0
        while not self.page.is_visible("#again"):
            self.move()
        return 100 * (self.asked - 1) / self.asked

    def move(self):
        page = self.page
        simple = page.locator("#cut, #under, #joker-1, #deal, [name=card]")
        if simple.count():
            self.send(simple.first)
        elif page.is_visible(".asked"):
            left, sign, right, _ = page.inner_text(".asked").replace("−", "-").split()
            left, right = int(left), int(right.strip("()"))
            self.answer("#answer", "#check", "{}", left + right if sign == "+" else left - right)
        else:
            self.calculate()

    def calculate(self):
        page = self.page
        # Nobody is marked down for standing on four cards.
        while page.is_visible("#take-card") and len(self.cards()) < 4:
            self.send(page.locator("#take-card"))
        solve = most_cards if page.is_visible(".quad") else nearest
        best = solve(self.cards(), int(page.inner_text(".target b")), Arithmetic.ADD_SUBTRACT)
        if best is None:
            page.click("#pass")
            return self.send(page.locator("#really-pass"))
        if best.steps:
            if not page.is_visible("#typed"):
                page.click("#type-instead")
            self.answer("#typed", "#check-typed", f"{best.expression} = {{}}", best.value)
        return self.send(page.locator("#finish"))

    def cards(self):
        values = self.page.eval_on_selector_all(
            "[data-piece]", "pieces => pieces.map((piece) => piece.dataset.value)"
        )
        return [int(value) for value in values]

    def answer(self, field, button, text, right):
        self.asked += 1
        for given in [right + 1, right] if self.asked == 1 else [right]:
            self.page.fill(field, text.format(given))
            self.send(self.page.locator(button))

    def send(self, button):
        game = self.page.locator("#game")
        before = game.get_attribute("data-count")
        button.click()
        expect(game).not_to_have_attribute("data-count", before)


def set_up_a_class(teacher, server):
    teacher.goto(re.search(r"/teach/set-up/\S+", server.log)[0])
    teacher.get_by_label("Your name").fill("Sample Teacher")
    teacher.get_by_label("Username").fill("sample")
    teacher.get_by_label("Password", exact=True).fill(PASSWORD)
    teacher.get_by_label("Password confirmation").fill(PASSWORD)
    teacher.get_by_role("button", name="Create account").click()
    teacher.get_by_role("main").get_by_role("link", name="New class").first.click()
    teacher.get_by_label("Class name").fill("Room 1")
    teacher.get_by_label("Students’ names").fill("Ada Sample\nBen Sample")
    teacher.get_by_role("button", name="Create class").click()
    expect(teacher.get_by_role("heading", name="2 students")).to_be_visible()


def assign(teacher, title, **options):
    teacher.goto("/teach/classes/1/assignments/new/")
    teacher.get_by_role("link", name=re.compile(title.replace(":", " ?:"))).click()
    teacher.get_by_label("Games required").fill("1")
    teacher.get_by_label("Against the computer").check()
    teacher.get_by_text("Title and every option").click()
    for name, value in options.items():
        teacher.fill(f"[name$={name}]", str(value))
    teacher.get_by_role("button", name="Assign", exact=True).first.click()
    expect(teacher.get_by_text(f"“{title}” is assigned.")).to_be_visible()


def sign_in_from_the_card(child, teacher):
    teacher.goto("/teach/classes/1/cards/")
    card = teacher.locator(".sign-in-card", has_text="Ada")
    child.goto("/")
    child.get_by_label("Type your class code").fill(card.locator(".class-code").inner_text())
    child.get_by_role("button", name="Go").click()
    child.get_by_role("link", name="Ada").click()
    child.wait_for_url("**/sign-in/*/")
    for picture in card.locator("li:has(.picture)").all_inner_texts():
        child.get_by_role("button", name=re.search(r"[A-Za-z]+", picture)[0], exact=True).click()
    expect(child.get_by_role("heading", name="Hi, Ada!")).to_be_visible()


def test_from_an_empty_folder_to_scores_in_the_admin(visit, tmp_path):
    games = {
        "38: Over or Under": {},
        "Quad: Add and subtract": {},
        "Beat the Dealer: Add and subtract": {"rounds": 2},
    }
    with Server(tmp_path / "data") as server:
        teacher, page = (visit(base_url=server.url) for _ in range(2))
        set_up_a_class(teacher, server)
        for title, options in games.items():
            assign(teacher, title, **options)
        sign_in_from_the_card(page, teacher)

        accuracies = {}
        for title in games:
            page.get_by_role("button", name=title).click()
            expect(page.locator("#game")).to_be_visible()
            accuracies[title] = Child(page).play()
            page.get_by_role("link", name="Home").click()
        expect(page.get_by_text("All done!")).to_be_visible()

        teacher.goto("/admin/reports/gamescore/")
        assert accuracies["38: Over or Under"] == 95
        for title, accuracy in accuracies.items():
            row = teacher.get_by_role("row", name=title)
            score = accuracy if title.startswith("38") else (accuracy + 100) / 2
            expect(row).to_contain_text("Ada Sample")
            expect(row.locator(".field-game_score")).to_have_text(str(int(score + 0.5)))
            expect(row.locator(".field-game_accuracy")).to_have_text(f"{int(accuracy + 0.5)}%")
        teacher.get_by_role("row", name="38: Over or Under").get_by_role("link").first.click()
        expect(teacher.get_by_text("Missed:")).to_have_count(1)
        teacher.context.close()
        page.context.close()
