from collections import defaultdict
from fractions import Fraction
from itertools import permutations

import pytest

from games.engine.arithmetic import Operation, Step
from games.engine.sameness import as_expression, solution_key
from games.engine.typed import Join, read_calculation, value_of, write_expression


def cards_and_steps(expression):
    if isinstance(expression, Fraction):
        return [int(expression)], []
    left, right = expression.left, expression.right
    (cards, steps), (more_cards, more_steps) = cards_and_steps(left), cards_and_steps(right)
    step = Step(value_of(left), expression.operation, value_of(right), value_of(expression))
    return cards + more_cards, [*steps, *more_steps, step]


def solution(text):
    return cards_and_steps(read_calculation(text).claims[0].expression)


IDEAS = [
    ["8"],
    ["6+7-3", "7-3+6", "6-(3-7)", "7+6-3"],
    ["6x4/3", "4/3x6", "6/(3/4)"],
    ["2x(4+1)", "(1+4)x2"],
    ["2x4+1"],
    ["9-(5-2)x4", "9+(2-5)x4"],
    ["(7-2)x(9-3)", "(2-7)x(3-9)"],
    ["8+(3-3)x5", "8-5x(3-3)"],
    ["5-2"],
    ["2-5"],
    ["2+2"],
    ["2x2"],
    ["8x1"],
    ["8/1"],
    ["8+3-3"],
]


def test_order_and_grouping_do_not_count_but_all_else_does():
    keys = [{solution_key(*solution(text)) for text in idea} for idea in IDEAS]
    assert [len(same) for same in keys] == [1] * len(IDEAS)
    assert len(set.union(*keys)) == len(IDEAS)


def every_expression(cards):
    if len(cards) == 1:
        yield Fraction(cards[0])
    for cut in range(1, len(cards)):
        for left in every_expression(cards[:cut]):
            for right in every_expression(cards[cut:]):
                yield from (Join(left, operation, right) for operation in Operation)


def test_keys_match_algebra():
    """With numbers that share no coincidence, expressions are one idea just when they are equal."""
    values = defaultdict(set)
    for cards in permutations([101, 10_007, 1_000_003, 7_919_993]):
        for expression in every_expression(cards):
            values[solution_key(*cards_and_steps(expression))].add(value_of(expression))
    assert all(len(same) == 1 for same in values.values())
    assert len(set.union(*values.values())) == len(values) == 1170


@pytest.mark.parametrize(
    "text", ["8", "10 − 4 + 7 − 3 + 2", "(1 + 2) × (9 − 4)", "2 ÷ (7 ÷ 6 − 1)"]
)
def test_rebuilding_the_expression(text):
    cards, steps = solution(text)
    assert write_expression(as_expression(sorted(cards), steps)) == text


def test_a_step_carries_on_from_a_result_before_a_card_of_that_value():
    assert write_expression(as_expression(*solution("(10-4)x2+6"))) == "(10 − 4) × 2 + 6"


@pytest.mark.parametrize(("cards", "cause"), [([6], "neither a card"), ([6, 2, 5], "one result")])
def test_steps_must_fit_the_cards(cards, cause):
    with pytest.raises(ValueError, match=cause):
        as_expression(cards, solution("6+2")[1])
