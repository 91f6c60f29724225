"""Cards that no ordinary deck has, played by tapping alone."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.answers import solve
from games.engine.arithmetic import exact
from games.engine.moves import GiveAnswer, TypeCalculation
from games.tables.templatetags.table import one_expression
from tests.browser.table_page import TablePage, play_to_the_end
from tests.browser.test_read_aloud import FAKE_SPEECH, LOCAL, offer
from tests.playing import computer, open_game, person

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


class TappingPage(TablePage):
    def tap_in(self, value):
        self.tap_keys(self.view.notation.write(value))
        self.send("#check")

    def tap_keys(self, text):
        for key in text.replace(" ", ""):
            self.press(f"#keypad [data-key='{key}']")

    def choose(self, step):
        pieces = list(self.view.workspace.pieces)
        left = pieces.pop([piece.value for piece in pieces].index(step.left))
        right = next(piece for piece in pieces if piece.value == step.right)
        # The newest result is already chosen, and a tap would put it back.
        if self.page.get_attribute(f"#piece-{left.id}", "aria-pressed") != "true":
            self.press(f"#piece-{left.id}")
        self.press(f"[name=operation][value='{step.operation}']")
        self.press(f"#piece-{right.id}")

    def best_steps(self):
        view = self.view
        values = [piece.value for piece in view.workspace.pieces]
        return self.table.engine.best(values, view.target, view.options.arithmetic).steps

    def make(self, move):
        view = self.view
        if isinstance(move, GiveAnswer):
            self.tap_in(solve(view.question))
        elif isinstance(move, TypeCalculation) and view.options.one_expression:
            self.tap_keys(one_expression(self.best_steps()))
            self.send("#check-typed")
        elif isinstance(move, TypeCalculation):
            step = self.best_steps()[0]
            self.choose(step)
            self.tap_in(step.result)
        else:
            super().make(move)


@pytest.mark.parametrize(
    ("game", "skill"),
    [
        ("quad", "like-fractions"),
        ("quad", "signed-products"),
        ("beat-the-dealer", "decimals"),
        ("quad", "brackets"),
    ],
)
def test_a_skill_is_played_with_the_keypad(visit, student, game, skill):
    table = open_game(game, [person(student), computer()], skill=skill, turns=1, rounds=1)
    child = TappingPage(visit(student.user), table).open()

    play_to_the_end(child)

    expect(child.page.locator(".outcome")).to_be_visible()
    assert not child.seat.answers.filter(correct=False).exists()
    assert child.seat.turns.get().calls_on_skill


@pytest.mark.parametrize(
    ("skill", "deal", "spoken"),
    [
        ("unlike-fractions", (["1/2", "1/3", "1/4"], "7/12"), "1 over 2 minus 1 over 4 is not 9."),
        ("signed-products", (["-7", "8", "6"], "-50"), "6 times negative 7 is not 9."),
    ],
)
def test_on_a_phone_a_hint_points_and_a_miss_is_drawn_and_spoken(
    visit, student, skill, deal, spoken
):
    cards, target = deal
    table = open_game(
        "quad", [person(student)], deal=([*map(exact, cards)], exact(target)), skill=skill
    )
    page = visit(student.user, **PHONE)
    page.add_init_script(FAKE_SPEECH)
    child = TappingPage(page, table).open()
    offer(page, LOCAL)
    step = child.best_steps()[0]

    child.send("#hint")
    expect(page.locator(".pointed-at")).to_have_count(2)
    child.choose(step)
    child.tap_in(9)
    child.press("#read-aloud")

    for part in ("worked-sum .advice", "worked-sum .parts", "#check", "#keypad"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("speechSynthesis.spoken")[0][0].startswith(spoken)


@pytest.mark.parametrize("size", [(360, 740), (683, 384)], ids=["phone", "zoomed"])
def test_the_coachs_help_after_a_miss_and_each_hint_come_into_sight(visit, student, size):
    table = open_game("quad", [person(student), computer()], skill="times-6-9")
    page = visit(student.user, viewport=dict(zip(("width", "height"), size, strict=True)))
    child = TappingPage(page, table).open()
    child.choose(child.best_steps()[0])
    child.tap_in(1)
    expect(page.locator("worked-sum .advice")).to_be_in_viewport()

    for _hint in range(3):
        child.send("#hint")
        expect(page.locator("#prompt .hint")).to_be_in_viewport(ratio=0.9)


def test_brackets_are_read_aloud_in_the_devices_own_accent(visit, student):
    table = open_game("war", [person(student), computer()], skill="brackets", step=1)
    page = visit(student.user, locale="en-GB")
    page.add_init_script(FAKE_SPEECH)
    page.goto(table.get_absolute_url())
    offer(page, LOCAL | {"name": "american", "lang": "en-US"}, LOCAL | {"name": "british"})
    page.locator("#hand-tools [data-speak]").click()
    [(text, voice)] = page.evaluate("speechSynthesis.spoken")
    assert re.search(r"open parenthesis, \d+ \w+ \d+, close parenthesis", text)
    assert voice == "british"
