"""Naming the likely cause of a wrong answer."""

from collections.abc import Iterator
from enum import StrEnum, auto
from fractions import Fraction
from itertools import permutations, zip_longest
from math import lcm

from .arithmetic import Operation
from .expressions import Expression, Join, Numeral, value_of
from .moves import VERSION


class Slip(StrEnum):
    """The values are stored with answers."""

    ADDED_INSTEAD = auto()  # 9 − 4 = 13
    SUBTRACTED_INSTEAD = auto()  # 9 + 4 = 5
    SUBTRACTED_BACKWARDS = auto()  # 4 − 9 = 5
    SMALLER_DIGIT_FROM_LARGER = auto()  # 32 − 7 = 35
    NEIGHBORING_FACT = auto()  # 7 × 8 = 49, or 56 ÷ 8 = 6
    LEFT_TO_RIGHT = auto()  # 2 + 3 × 4 = 20
    ROWS_NOT_SHIFTED = auto()  # 24 × 12 = 72, or 2.4 × 1.2 = 7.2
    OFF_BY_ONE = auto()
    OFF_BY_TEN = auto()

    WORKED_ACROSS = auto()  # 2/3 + 3/5 = 5/8
    NUMERATORS_NOT_RENAMED = auto()  # 2/3 + 3/5 = 5/15
    KEPT_DENOMINATOR = auto()  # 4/5 × 3/5 = 12/5, or 3/5 ÷ 1/5 = 3/5
    SCALED_BOTH_PARTS = auto()  # 3 × 2/5 = 6/15
    INVERTED_WRONG_FRACTION = auto()  # 2/3 ÷ 3/5 = 9/10
    CROSS_MULTIPLIED = auto()  # 2/3 × 3/5 = 10/9
    MULTIPLIED_INSTEAD = auto()  # 2/3 ÷ 3/5 = 6/15
    ADDED_FOR_TIMES = auto()  # 3/5 × 1/5 = 4/5

    POINTS_NOT_LINED_UP = auto()  # 0.5 + 0.25 = 0.30
    NO_REGROUPING_AT_POINT = auto()  # 0.7 + 0.5 = 0.12, or 3.2 − 1.7 = 2.5
    POINT_MISPLACED = auto()  # 0.3 × 0.2 = 0.6

    WRONG_SIGN = auto()  # −3 × −4 = −12
    IGNORED_SIGN = auto()  # −3 + 5 = 8


_TIMES_TABLES = range(2, 15)  # a joker can be worth 14
_ADDING = (Operation.ADD, Operation.SUBTRACT)
_MOST_PLACES = 3
_BILLION = 10**9

_Slips = Iterator[tuple[Slip, list[Fraction]]]


def name_slip(expression: Expression, given: Fraction, version: int = VERSION) -> Slip | None:
    """The most telling pattern that gives this wrong answer, if any does."""
    expected = value_of(expression)
    if isinstance(expression, Fraction) or expected is None or given == expected:
        return None
    if version > 1 and (slip := _name_beyond_counting(expression, expected, given)):
        return slip
    # With many steps some misread sign would fit almost any answer, so only one step is probed.
    if isinstance(expression.left, Fraction) and isinstance(expression.right, Fraction):
        for slip, answers in _step_slips(expression.left, expression.operation, expression.right):
            if given in answers:
                return slip
    elif given == value_of(_left_to_right(expression)):
        return Slip.LEFT_TO_RIGHT
    if version > 2 and (slip := _name_by_digits(expression, given)):
        return slip
    if version > 1 and expected.denominator > 1:
        return None  # 4/3 for 1/3 is no near miss
    return {Fraction(1): Slip.OFF_BY_ONE, Fraction(10): Slip.OFF_BY_TEN}.get(abs(given - expected))


def _name_beyond_counting(step: Join, expected: Fraction, given: Fraction) -> Slip | None:
    """A slip of fractions, decimals or signs. Replays of version 1 moves have none of these."""
    left, operation, right = _operand(step.left), step.operation, _operand(step.right)
    if left is None or right is None:
        return None
    slips: list[tuple[Slip, list[Fraction]]] = []
    if left < 0 or right < 0:
        slips += _sign_slips(left, operation, right, expected)
    elif left and right and (left.denominator != 1 or right.denominator != 1):
        # 3/5 + 1/5 = 4/10 and 0.6 + 0.2 = 0.4 are equal answers, but not the same slip.
        in_decimals = given.decimal_places > 0 if isinstance(given, Numeral) else None
        if in_decimals is not True:
            slips += _fraction_slips(left, operation, right)
        if in_decimals is not False:
            slips += _decimal_slips(left, operation, right, expected)
    return next((slip for slip, answers in slips if given in answers), None)


def _name_by_digits(step: Join, given: Fraction) -> Slip | None:
    """A slip of place value, which shows in the answer's digits wherever its point was put."""
    left, operation, right = step.left, step.operation, step.right
    if not (isinstance(left, Fraction) and isinstance(right, Fraction) and min(left, right) > 0):
        return None
    if None in map(_places, (left, right)) or "/" in getattr(given, "text", ""):
        return None
    has_point = left.denominator > 1 or right.denominator > 1
    slips: list[tuple[Slip, list[Fraction]]] = []
    if has_point:
        slips.append((Slip.POINT_MISPLACED, [value_of(step) or left]))
    if has_point and operation in _ADDING:
        shifted = (Join(left, operation, right * Fraction(10) ** by) for by in (-2, -1, 1, 2))
        slips.append((Slip.POINTS_NOT_LINED_UP, [value_of(total) or left for total in shifted]))
    if operation is Operation.MULTIPLY and min(_digits(left), _digits(right)) > 10:
        factors = permutations((left, right))
        rows = [one * sum(map(int, str(_digits(other)))) for one, other in factors]
        slips.append((Slip.ROWS_NOT_SHIFTED, rows))
    return next((slip for slip, answers in slips if _digits(given) in map(_digits, answers)), None)


def _digits(number: Fraction) -> int:
    """Without its point, or the zeros at either end."""
    return int(str(abs(int(number * _BILLION))).rstrip("0") or 0)


def _operand(expression: Expression) -> Fraction | None:
    """A number, or a fraction that is made of two cards."""
    match expression:
        case Fraction():
            return expression
        case Join(Fraction() as top, Operation.DIVIDE, Fraction() as bottom) if top % bottom:
            return top / bottom
    return None


def _sign_slips(
    left: Fraction, operation: Operation, right: Fraction, expected: Fraction
) -> _Slips:
    yield Slip.WRONG_SIGN, [-expected]
    if operation is Operation.ADD:
        sizes = abs(left) + abs(right)
        yield Slip.IGNORED_SIGN, [sizes, -sizes]
    elif operation is Operation.SUBTRACT and right > 0:
        yield Slip.IGNORED_SIGN, [abs(left) - right, right - abs(left)]
    elif operation is Operation.SUBTRACT:
        yield Slip.IGNORED_SIGN, [left - abs(right)]


def _fraction_slips(left: Fraction, operation: Operation, right: Fraction) -> _Slips:
    (a, b), (c, d) = left.as_integer_ratio(), right.as_integer_ratio()
    # The same two over one denominator, as a child may have renamed them or been dealt them.
    common = lcm(b, d)
    top, other_top = int(left * common), int(right * common)
    match operation:
        case Operation.ADD:
            yield Slip.WORKED_ACROSS, [Fraction(a + c, b + d), (left + right) / 2]
            if b != d:
                renamed = [Fraction(a + c, n) for n in (common, b * d, b, d)]
                yield Slip.NUMERATORS_NOT_RENAMED, renamed
        case Operation.SUBTRACT:
            gap = abs(a - c)
            yield Slip.WORKED_ACROSS, [Fraction(gap, abs(b - d) or 1)]
            if b != d:
                yield Slip.NUMERATORS_NOT_RENAMED, [Fraction(gap, n) for n in (common, b * d, b, d)]
        case Operation.MULTIPLY:
            if 1 in (b, d):
                yield Slip.SCALED_BOTH_PARTS, [right if b == 1 else left]
            else:
                yield Slip.KEPT_DENOMINATOR, [Fraction(top * other_top, common)]
            yield Slip.CROSS_MULTIPLIED, [left / right, right / left]
            yield Slip.ADDED_FOR_TIMES, [left + right]
        case Operation.DIVIDE:
            yield Slip.INVERTED_WRONG_FRACTION, [right / left]
            yield Slip.MULTIPLIED_INSTEAD, [left * right]
            # Children who divide the numerators drop any remainder.
            kept = [left / right / common, Fraction(top // other_top, common)]
            yield Slip.KEPT_DENOMINATOR, kept


def _decimal_slips(
    left: Fraction, operation: Operation, right: Fraction, expected: Fraction
) -> _Slips:
    places, other_places = _places(left), _places(right)
    if places is None or other_places is None:
        return
    unit = Fraction(1, 10 ** max(places, other_places))
    digits, other_digits = left * 10**places, right * 10**other_places
    if operation is Operation.ADD:
        yield Slip.POINTS_NOT_LINED_UP, [(digits + other_digits) * unit]
        if (parts := left % 1 + right % 1) >= 1:
            wholes = expected - parts
            yield Slip.NO_REGROUPING_AT_POINT, [wholes + parts / 10, expected - 1]
    elif operation is Operation.SUBTRACT:
        yield Slip.POINTS_NOT_LINED_UP, [abs(digits - other_digits) * unit]
        if left > right:
            by_column = digit_differences(left / unit, right / unit) * unit
            yield Slip.NO_REGROUPING_AT_POINT, [by_column]
    yield Slip.POINT_MISPLACED, [expected * Fraction(10) ** power for power in (-2, -1, 1, 2)]


def _places(number: Fraction) -> int | None:
    """How many decimal places it has, if it is a short decimal."""
    return next((n for n in range(_MOST_PLACES + 1) if 10**n % number.denominator == 0), None)


def _step_slips(left: Fraction, operation: Operation, right: Fraction) -> _Slips:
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
                yield Slip.SMALLER_DIGIT_FROM_LARGER, [digit_differences(left, right)]
        case Operation.MULTIPLY if left in _TIMES_TABLES and right in _TIMES_TABLES:
            yield Slip.NEIGHBORING_FACT, [left * right + by for by in (left, -left, right, -right)]
        case Operation.DIVIDE if right in _TIMES_TABLES and left / right in _TIMES_TABLES:
            yield Slip.NEIGHBORING_FACT, [left / right - 1, left / right + 1]


def digit_differences(left: Fraction, right: Fraction) -> Fraction:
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
