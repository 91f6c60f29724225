from fractions import Fraction
from random import Random

import pytest

from games.engine.arithmetic import Arithmetic
from games.engine.solver import helpful_cards, least_distance, nearest
from tests.games.engine.solver.checks import assert_playable, cases_of, every_result

ADD_SUBTRACT, WHOLE, FRACTIONS = Arithmetic
every_arithmetic = pytest.mark.parametrize("arithmetic", Arithmetic)


def distance(hand, target, arithmetic):
    solution = nearest(hand, target, arithmetic)
    assert_playable(solution, hand, arithmetic)
    assert len(solution.cards) == len(hand)
    assert abs(solution.value - target) == least_distance(hand, target, arithmetic)
    return abs(solution.value - target)


def brute_force_distance(hand, target, arithmetic):
    return min(abs(result - target) for result in every_result(hand, arithmetic))


@every_arithmetic
def test_agrees_with_the_known_cases(arithmetic):
    for case in cases_of("beat-the-dealer", arithmetic):
        expected = Fraction(case["distance"])
        assert distance(case["cards"], case["target"], arithmetic) == expected, case


@pytest.mark.parametrize(("hand", "value"), [([5, 2], 7), ([4, 8, 9], 5), ([1, 4, 7, 10], 6)])
def test_the_known_round(hand, value):
    assert nearest(hand, 6, ADD_SUBTRACT).value == value


@every_arithmetic
def test_agrees_with_brute_force(arithmetic):
    rng = Random(1)
    hands = [rng.choices(range(1, 14), k=size) for size in (1, 2, 2, 3, 3, 3, 4, 4)]
    for hand in [*hands, [1] * 5, [12, 13, 13, 13, 13]]:
        for target in rng.sample(range(1, 29), 10):
            expected = brute_force_distance(hand, target, arithmetic)
            assert distance(hand, target, arithmetic) == expected


def test_a_fraction_can_be_the_only_way():
    assert nearest([1, 2, 6, 7], 12, FRACTIONS).value == 12
    assert nearest([1, 5, 5, 5], 24, FRACTIONS).expression == "(5 - 1 / 5) * 5"
    assert least_distance([1, 5, 5, 5], 24, WHOLE) == 1


def test_of_two_results_equally_near_the_easier_is_shown():
    assert nearest([3, 4], 4, ADD_SUBTRACT).expression == "4 - 3"
    assert nearest([4, 4], 12, WHOLE).expression == "4 + 4"


def test_a_hand_needs_a_card():
    with pytest.raises(ValueError, match="at least one card"):
        nearest([], 5, WHOLE)


def test_helpful_cards_counts_each_copy_and_no_card_that_only_ties():
    # 5 + 2 is one off 6. An ace or a 3 hits it, a 2 stays one off, and a queen is no nearer.
    assert helpful_cards([5, 2], [1, 1, 3, 2, 12], 6, ADD_SUBTRACT) == 3


def test_no_card_helps_a_hand_that_is_on_target():
    assert helpful_cards([4, 2], range(1, 14), 6, FRACTIONS) == 0


@every_arithmetic
@pytest.mark.parametrize("hand", [[9, 2], [13, 13], [11, 11, 11]], ids=str)
def test_helpful_cards_agrees_with_brute_force(hand, arithmetic):
    unseen = [1, 1, 4, 7, 7, 7, 11, 12]
    for target in (5, 17):
        now = brute_force_distance(hand, target, arithmetic)
        after = [brute_force_distance([*hand, card], target, arithmetic) for card in unseen]
        assert helpful_cards(hand, unseen, target, arithmetic) == sum(new < now for new in after)
