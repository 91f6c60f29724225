from fractions import Fraction

import pytest

from games.engine.arithmetic import Operation, Step
from games.engine.solver.solution import steps_as_expression


def steps(text):
    return [
        Step(Fraction(left), Operation(operation), Fraction(right), Fraction(result))
        for left, operation, right, _, result in map(str.split, text.split(";"))
    ]


@pytest.mark.parametrize(
    ("cards", "working", "expression"),
    [
        ([9, 3, 2], "9 - 3 = 6; 6 - 2 = 4", "9 - 3 - 2"),
        ([9, 3, 2], "3 - 2 = 1; 9 - 1 = 8", "9 - (3 - 2)"),
        ([9, 3, 2], "3 - 2 = 1; 9 + 1 = 10", "9 + 3 - 2"),
        ([9, 3, 2], "3 * 2 = 6; 9 - 6 = 3", "9 - 3 * 2"),
        ([9, 3, 2], "9 + 3 = 12; 12 / 2 = 6", "(9 + 3) / 2"),
        ([9, 3, 2], "3 * 2 = 6; 9 / 6 = 3/2", "9 / (3 * 2)"),
        ([9, 3, 2], "9 / 3 = 3; 2 * 3 = 6", "2 * 9 / 3"),
        ([9, 3, 2], "3 - 9 = -6; 2 - -6 = 8", "2 - (3 - 9)"),
        ([1, 2, 3, 4], "1 + 2 = 3; 3 + 4 = 7; 7 * 3 = 21", "(1 + 2 + 4) * 3"),
        ([1, 2, 5, 7], "1 + 2 = 3; 7 - 5 = 2; 3 * 2 = 6", "(1 + 2) * (7 - 5)"),
        ([1, 2, 6, 7], "7 / 6 = 7/6; 7/6 - 1 = 1/6; 2 / 1/6 = 12", "2 / (7 / 6 - 1)"),
    ],
)
def test_an_expression_has_only_the_brackets_that_it_needs(cards, working, expression):
    assert steps_as_expression(cards, steps(working)) == expression


def test_one_card_is_its_own_expression():
    assert steps_as_expression([12], []) == "12"
