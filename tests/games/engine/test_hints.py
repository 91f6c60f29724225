from fractions import Fraction

import pytest

from games.engine.events import Hinted
from games.engine.moves import AskHint, Finish, Pass, TakeCard
from games.engine.refusals import Reason
from tests.games.engine.rigging import beat_the_dealer, quad


def test_hints_come_in_three_stages():
    table = quad([3, 6, 2, 7, 8])
    for level, steps in [(1, 0), (2, 1), (3, 3)]:
        assert table.view().workspace.can_hint
        assert table.play(AskHint()) == [Hinted(level)]
        hint = table.view().workspace.hint
        assert (hint.level, hint.card_count, len(hint.steps)) == (level, 4, steps)
    assert hint.steps[-1].result == 8
    assert not table.view().workspace.can_hint
    assert table.refusal(AskHint()).reason is Reason.NO_MORE_HINTS


@pytest.mark.parametrize(
    ("hints", "text", "mark"),
    [
        (1, "6+7-3-2", 1),
        (2, "6+7-3-2", Fraction(1, 2)),
        (2, "6+2", Fraction(1, 2)),
        (3, "6+7-3-2", 0),
    ],
)
def test_a_hint_caps_the_mark(hints, text, mark):
    ended = quad([3, 6, 2, 7, 8]).play(*[AskHint()] * hints, text)[-1]
    assert (ended.hint_level, ended.mark) == (hints, mark)


@pytest.mark.parametrize("turn", [[1, 2, 3, 10, 3], [1, 13, 10, 6, 1]], ids=["step", "card"])
def test_a_first_step_that_is_the_whole_solution_completes_it(turn):
    assert quad(turn).play(AskHint(), AskHint()) == [Hinted(1), Hinted(3)]


def test_with_no_solution_the_one_hint_says_so_and_costs_nothing():
    table = quad([2, 4, 6, 8, 7])
    table.play(AskHint())
    assert table.view().workspace.hint.card_count == 0
    assert table.refusal(AskHint()).reason is Reason.NO_MORE_HINTS
    assert table.play(Pass())[0].mark == 1


def test_hints_can_be_turned_off():
    table = quad([3, 6, 2, 7, 8], hints=False)
    assert not table.view().workspace.can_hint
    assert table.refusal(AskHint()).reason is Reason.HINTS_OFF


def test_another_card_starts_the_hints_again_and_the_steps_shown_still_cap_the_mark():
    table = beat_the_dealer(5, [4, 8, 9], [1, 2])
    assert table.play(AskHint(), AskHint()) == [Hinted(1), Hinted(3)]
    assert table.view().workspace.hint.distance == 1
    table.play(TakeCard())
    assert table.view().workspace.hint is None
    assert table.play(AskHint()) == [Hinted(1)]
    assert table.view().workspace.hint.distance == 0
    ended = table.play("4+9-8=5", Finish())[-1]
    assert (ended.hint_level, ended.mark) == (2, Fraction(1, 2))


def test_the_new_hands_whole_solution_makes_the_mark_nothing():
    table = beat_the_dealer(5, [4, 8, 9], [1, 2])
    assert table.play(TakeCard(), *[AskHint()] * 3, "4+9-8=5", Finish())[-1].mark == 0
