"""Naming the likely cause of a wrong answer."""

from collections.abc import Iterator
from enum import StrEnum, auto
from fractions import Fraction
from itertools import zip_longest

from .arithmetic import Operation
from .typed import Expression, Join, value_of


class Slip(StrEnum):
    """The values are stored with answers."""

    ADDED_INSTEAD = auto()  # 9 − 4 = 13
    SUBTRACTED_INSTEAD = auto()  # 9 + 4 = 5
    SUBTRACTED_BACKWARDS = auto()  # 4 − 9 = 5
    SMALLER_DIGIT_FROM_LARGER = auto()  # 32 − 7 = 35
    NEIGHBORING_FACT = auto()  # 7 × 8 = 49, or 56 ÷ 8 = 6
    LEFT_TO_RIGHT = auto()  # 2 + 3 × 4 = 20
    OFF_BY_ONE = auto()
    OFF_BY_TEN = auto()


_TIMES_TABLES = range(2, 15)  # a joker can be worth 14
_ADDING = (Operation.ADD, Operation.SUBTRACT)


def name_slip(expression: Expression, given: Fraction) -> Slip | None:
    """The most telling pattern that gives this wrong answer, if any does."""
    expected = value_of(expression)
    if isinstance(expression, Fraction) or expected is None or given == expected:
        return None
    # With many steps some misread sign would fit almost any answer, so only one step is probed.
    if isinstance(expression.left, Fraction) and isinstance(expression.right, Fraction):
        for slip, answers in _step_slips(expression.left, expression.operation, expression.right):
            if given in answers:
                return slip
    elif given == value_of(_left_to_right(expression)):
        return Slip.LEFT_TO_RIGHT
    return {Fraction(1): Slip.OFF_BY_ONE, Fraction(10): Slip.OFF_BY_TEN}.get(abs(given - expected))


def _step_slips(
    left: Fraction, operation: Operation, right: Fraction
) -> Iterator[tuple[Slip, list[Fraction]]]:
    """Each slip that this step invites, with the answers that it leads to."""
    match operation:
        case Operation.ADD:
            yield Slip.SUBTRACTED_INSTEAD, [left - right]
            if 0 < left < right:
                yield Slip.SUBTRACTED_INSTEAD, [right - left]
        case Operation.SUBTRACT:
            yield Slip.ADDED_INSTEAD, [left + right]
            yield Slip.SUBTRACTED_BACKWARDS, [right - left]
            if left > right > 0 and left.denominator == right.denominator == 1:
                yield Slip.SMALLER_DIGIT_FROM_LARGER, [_digit_differences(left, right)]
        case Operation.MULTIPLY if left in _TIMES_TABLES and right in _TIMES_TABLES:
            yield Slip.NEIGHBORING_FACT, [left * right + by for by in (left, -left, right, -right)]
        case Operation.DIVIDE if right in _TIMES_TABLES and left / right in _TIMES_TABLES:
            yield Slip.NEIGHBORING_FACT, [left / right - 1, left / right + 1]


def _digit_differences(left: Fraction, right: Fraction) -> Fraction:
    """Subtract column by column, taking the smaller digit from the larger to avoid regrouping."""
    columns = zip_longest(reversed(str(left)), reversed(str(right)), fillvalue="0")
    return Fraction(sum(abs(int(a) - int(b)) * 10**place for place, (a, b) in enumerate(columns)))


def _left_to_right(expression: Expression) -> Expression:
    """Regroup as a child does who honors parentheses but not × and ÷ before + and −."""
    if isinstance(expression, Fraction):
        return expression
    left, operation, right = expression.left, expression.operation, expression.right
    if operation in _ADDING and isinstance(right, Join) and right.operation not in _ADDING:
        so_far = _left_to_right(Join(left, operation, right.left))
        return Join(so_far, right.operation, _left_to_right(right.right))
    return Join(_left_to_right(left), operation, _left_to_right(right))
