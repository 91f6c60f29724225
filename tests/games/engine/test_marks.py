from fractions import Fraction

import pytest

from games.engine.arithmetic import Arithmetic
from games.engine.marks import Scoring, beat_the_dealer_mark, quad_mark, stood_too_soon
from games.engine.moves import Deal, Finish, GiveAnswer, Pass, TakeCard
from tests.games.engine.rigging import beat_the_dealer, quad, talk


@pytest.mark.parametrize(
    ("used", "allowed", "hint", "mark"),
    [
        (4, 4, 0, "1"),
        (3, 4, 1, "3/4"),
        (0, 4, 0, "0"),
        (6, 3, 0, "1"),
        (0, 0, 0, "1"),
        (5, 0, 0, "1"),
        (5, 0, 2, "1/2"),
        (1, 4, 2, "1/4"),
        (4, 4, 3, "0"),
    ],
)
def test_quad_mark(used, allowed, hint, mark):
    assert quad_mark(used, allowed, hint) == Fraction(mark)


@pytest.mark.parametrize(
    ("distance", "best", "too_soon", "hint", "mark"),
    [
        ("3", "3", False, 0, "1"),
        ("3", "1", False, 0, "1/3"),
        ("1/2", "0", False, 0, "2/3"),
        ("3", "3", True, 0, "1/2"),
        ("3", "2", True, 2, "1/4"),
        ("0", "0", False, 2, "1/2"),
        ("0", "0", False, 3, "0"),
    ],
)
def test_beat_the_dealer_mark(distance, best, too_soon, hint, mark):
    marked = beat_the_dealer_mark(Fraction(distance), Fraction(best), too_soon, hint)
    assert marked == Fraction(mark)


def test_leftovers_cost_nobody_marks():
    table = quad([3, 6, 2, 7, 8], [5, 10, 4, 9, 12])
    table.play(Pass())
    ended = table.play(Deal(), "10+2", seat=1)[-1]
    review = table.view(1).recaps[-1].review
    assert (review.best_of_new, ended.best, ended.mark) == (None, 0, 1)
    assert len(review.best.cards) > 4
    assert not review.was_best


@pytest.mark.parametrize(
    ("hand", "unseen", "too_soon"),
    [
        ([1, 2], [3, 3, 13], True),
        ([1, 2], [3, 3, 3, 13, 13], False),
        ([1, 1, 1], [3, 3, 13], True),
        ([1, 1, 1, 1], [2, 2, 2], False),
        ([4, 2], [4, 4, 4], False),
    ],
)
def test_standing_is_too_soon_on_a_small_hand_at_two_chances_in_three(hand, unseen, too_soon):
    assert stood_too_soon(hand, unseen, 6, Arithmetic.ADD_SUBTRACT, Scoring.FIRST) is too_soon


@pytest.mark.parametrize("next_card", [10, 1])
def test_standing_is_judged_by_the_odds_and_not_by_the_card_that_was_next(next_card):
    table = beat_the_dealer(13, [1, 2, next_card], [3, 4])
    assert table.play("1+2=3", Finish())[-1].mark == Fraction(1, 2)
    table.play(GiveAnswer("10"))
    assert table.view().review.stood_too_soon


def test_an_unlucky_card_costs_nothing():
    table = beat_the_dealer(13, [1, 2, 1, 1, 9], [3, 4])
    assert table.play(TakeCard(), TakeCard(), "1+2+1+1=5", Finish())[-1].mark == 1


def test_standing_costs_nothing_in_a_number_talk():
    assert talk("beat-the-dealer", [1, 2], 13).play("1+2=3", Finish())[-1].mark == 1
