from itertools import combinations_with_replacement
from random import Random

import pytest

from games.engine.arithmetic import Arithmetic, Operation
from games.engine.solver import most_cards, solution_using
from tests.games.engine.solver.checks import assert_playable, cases_of, counts_that_make

ADD_SUBTRACT, WHOLE, FRACTIONS = Arithmetic
every_arithmetic = pytest.mark.parametrize("arithmetic", Arithmetic)


def cards_used(table, target, arithmetic):
    solution = most_cards(table, target, arithmetic)
    if solution is None:
        return 0
    assert_playable(solution, table, arithmetic)
    assert solution.value == target
    return len(solution.cards)


def deal(rng, size, values=range(1, 14)):
    return rng.sample([*values] * 4 + [rng.choice(values)] * 2, size)


@every_arithmetic
def test_agrees_with_the_known_cases(arithmetic):
    for case in cases_of("quad", arithmetic):
        assert cards_used(case["cards"], case["target"], arithmetic) == case["cards_used"], case


@pytest.mark.parametrize(("arithmetic", "published"), [(WHOLE, 1346), (FRACTIONS, 1362)])
def test_agrees_with_the_published_count_of_hands_that_make_24(arithmetic, published):
    hands = list(combinations_with_replacement(range(1, 14), 4))
    assert len(hands) == 1820
    assert sum(solution_using(hand, 24, arithmetic, 4) is not None for hand in hands) == published


def test_the_known_game():
    assert cards_used([3, 6, 2, 7], 8, ADD_SUBTRACT) == 4
    assert cards_used([3, 7, 5, 10, 4, 2], 12, ADD_SUBTRACT) == 5


@every_arithmetic
def test_small_tables_agree_with_brute_force(arithmetic):
    rng = Random(1)
    for size in (1, 2, 3, 4, 4, 4, 4, 4):
        table = deal(rng, size, range(1, 15))
        for target in range(1, 29):
            counts = counts_that_make(table, target, arithmetic)
            assert cards_used(table, target, arithmetic) == max(counts, default=0)
            for count in range(size + 2):
                solution = solution_using(table, target, arithmetic, count)
                assert (solution is not None) == (count in counts)
                if solution:
                    assert_playable(solution, table, arithmetic)
                    assert (len(solution.cards), solution.value) == (count, target)


@every_arithmetic
@pytest.mark.parametrize(
    "table",
    [[12, 13, 13, 13, 13], [13] * 6, [1, 1, 1, 1, 1, 2, 2], [7, 7, 7, 7, 7, 14]],
    ids=str,
)
def test_tables_with_few_values_agree_with_brute_force(table, arithmetic):
    for target in range(1, 29):
        most = max(counts_that_make(table, target, arithmetic), default=0)
        assert cards_used(table, target, arithmetic) == most


@pytest.mark.parametrize("values", [range(1, 14), range(2, 15, 2), (3, 6, 9, 12), (1, 12, 13)])
def test_adding_and_subtracting_large_tables_agrees_with_trying_every_sign(values):
    rng = Random(2)
    for _ in range(8):
        table = deal(rng, rng.randint(6, 4 * len(values) + 2), values)
        most = {0: 0}
        for card in table:
            for total, count in list(most.items()):
                for reached in (total + card, total - card):
                    most[reached] = max(most.get(reached, 0), count + 1)
        for target in rng.sample(range(1, 29), 6):
            assert cards_used(table, target, ADD_SUBTRACT) == most.get(target, 0)


@pytest.mark.parametrize("arithmetic", [WHOLE, FRACTIONS])
def test_four_operations_use_every_card_of_eight_or_more(arithmetic):
    rng = Random(3)
    for _ in range(150):
        values = rng.sample(range(1, 15), rng.choice([2, 2, 3, 13]))
        table = deal(rng, rng.randint(8, 4 * len(values) + 2), values)
        assert cards_used(table, rng.randint(1, 28), arithmetic) == len(table)


@pytest.mark.parametrize(
    ("table", "target"), [([10] * 5 + [11] * 3, 27), ([13] * 5 + [14] * 6, 7)], ids=str
)
def test_a_table_that_no_running_total_solves_is_searched(table, target):
    assert cards_used(table, target, WHOLE) == len(table)


@every_arithmetic
def test_an_empty_table_has_no_solution(arithmetic):
    assert most_cards([], 5, arithmetic) is None


def test_one_card_equal_to_the_target_needs_no_step():
    solution = most_cards([13, 5], 5, FRACTIONS)
    assert (solution.cards, solution.steps, solution.expression) == ((5,), (), "5")


def test_the_order_of_the_cards_makes_no_difference():
    assert most_cards([9, 2, 12, 7], 4, WHOLE) == most_cards((2, 7, 9, 12), 4, WHOLE)


@pytest.mark.parametrize(
    ("table", "target", "arithmetic", "expression"),
    [
        ([3, 6, 2, 7], 8, ADD_SUBTRACT, "6 - 3 - 2 + 7"),
        ([3, 6, 2, 7], 8, FRACTIONS, "6 - 3 - 2 + 7"),
        ([9, 6, 3, 2], 14, WHOLE, "6 - 3 + 2 + 9"),
        ([2, 2], 4, WHOLE, "2 + 2"),
        ([10, 10, 9, 13], 13, WHOLE, "(10 - 10) * 9 + 13"),
        ([11, 6, 7, 5, 8, 10], 6, WHOLE, "10 / 5 + 7 - 8 + 11 - 6"),
        ([3, 3, 8, 8], 24, FRACTIONS, "8 / (3 - 8 / 3)"),
    ],
)
def test_shows_the_easiest_solution(table, target, arithmetic, expression):
    assert most_cards(table, target, arithmetic).expression == expression


def test_fractions_appear_only_where_they_use_more_cards():
    rng = Random(4)
    for _ in range(100):
        table, target = deal(rng, 4), rng.randint(1, 28)
        if solution := most_cards(table, target, FRACTIONS):
            has_fraction = any(step.result.denominator != 1 for step in solution.steps)
            assert has_fraction == (len(solution.cards) > cards_used(table, target, WHOLE))


@every_arithmetic
def test_a_large_table_is_one_running_total_in_small_numbers(arithmetic):
    rng = Random(5)
    for _ in range(20):
        steps = most_cards(deal(rng, 45), rng.randint(1, 28), arithmetic).steps
        assert [step.left for step in steps[1:]] == [step.result for step in steps[:-1]]
        assert max(step.result for step in steps) <= 28
        assert {step.operation for step in steps[1:]} <= {Operation.ADD, Operation.SUBTRACT}
