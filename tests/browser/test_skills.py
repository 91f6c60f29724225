"""Cards that no ordinary deck has, played by tapping alone."""

import pytest
from playwright.sync_api import expect

from games.engine.answers import solve
from games.engine.moves import GiveAnswer, TypeCalculation
from tests.browser.table_page import TablePage, play_to_the_end
from tests.playing import computer, open_game, person


class TappingPage(TablePage):
    def tap_in(self, value):
        for key in self.view.notation.write(value):
            self.press(f"#keypad [data-key='{key}']")
        self.send("#check")

    def make(self, move):
        view = self.view
        if isinstance(move, GiveAnswer):
            self.tap_in(solve(view.question))
        elif isinstance(move, TypeCalculation) and not view.options.one_expression:
            pieces = list(view.workspace.pieces)
            values = [piece.value for piece in pieces]
            step = self.table.engine.best(values, view.target, view.options.arithmetic).steps[0]
            left = pieces.pop(values.index(step.left))
            right = next(piece for piece in pieces if piece.value == step.right)
            # The newest result is already chosen, and a tap would put it back.
            if self.page.get_attribute(f"#piece-{left.id}", "aria-pressed") != "true":
                self.press(f"#piece-{left.id}")
            self.press(f"[name=operation][value='{step.operation}']")
            self.press(f"#piece-{right.id}")
            self.tap_in(step.result)
        else:
            super().make(move)


@pytest.mark.parametrize(
    ("game", "skill"),
    [("quad", "like-fractions"), ("quad", "signed-products"), ("beat-the-dealer", "decimals")],
)
def test_a_skill_is_played_with_the_keypad(visit, student, game, skill):
    table = open_game(game, [person(student), computer()], skill=skill, turns=1, rounds=1)
    child = TappingPage(visit(student.user), table).open()

    play_to_the_end(child)

    expect(child.page.locator(".outcome")).to_be_visible()
    assert (child.seat.accuracy, child.seat.turns.get().calls_on_skill) == (100, True)
