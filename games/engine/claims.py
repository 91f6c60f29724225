"""What the equals signs in one line of a calculation claim."""

import re
from fractions import Fraction

from msgspec import Struct

from .expressions import Expression, Join, has_fractions, value_of
from .moves import VERSION
from .refusals import Reason, Refusal
from .syntax import FRACTION_SLASH, as_number, as_result, parse

_OPENING_FRACTION = re.compile(r"^([-( ]*\d+) ?/ ?(?=\d)")


class Claim(Struct, frozen=True):
    expression: Expression
    result: Fraction | None
    restated: bool = False  # ends by saying the same another way, as in 6+7=10+3


class Calculation(Struct, frozen=True):
    claims: tuple[Claim, ...]
    run_on: bool = False  # an equals sign was used for "and then", as in 10-4=6+7=13
    version: int = VERSION
    others: tuple["Calculation", ...] = ()  # what else the text may fairly mean
    last_resort: "Calculation | None" = None  # what it must mean, if none of those fits the cards


def read_line(line: str, version: int = VERSION) -> Calculation:
    sides = [side.strip() for side in re.split("=[ =]*", line.rstrip(" ="))]
    if len(sides) > 1 and _result_comes_first(sides):
        sides[:2] = sides[1], sides[0]
    claims: list[Claim] = []
    expression: Expression | None = parse(sides[0])
    restated = False
    for position, side in enumerate(sides[1:], 2):
        if expression is None:  # as in 7÷2 = 7/2 = 3.5, or 6+2 = 8 = 4+4
            if value_of(parse(side)) != claims[-1].result:
                raise Refusal(Reason.UNREADABLE)
            continue
        result, carried_on = _read_side(side, expression, version, last=position == len(sides))
        restated = result is None
        if result is not None:
            claims.append(Claim(expression, result))
            expression = carried_on
    if expression is not None:
        claims.append(Claim(expression, None, restated))
    return Calculation(tuple(claims), run_on=len(claims) > 1)


def _result_comes_first(sides: list[str]) -> bool:
    first, second = parse(sides[0]), parse(sides[1])
    if isinstance(first, Fraction):
        return isinstance(second, Join)
    # 7/2 = 7÷2, but neither 6/2 = 3 nor the run-on 6/2 = 3+5.
    number = as_number(sides[0])
    return (
        len(sides) == 2
        and as_number(sides[1]) is None
        and number not in (None, _first_number(second))
    )


def _read_side(
    side: str, asked: Expression, version: int, *, last: bool
) -> tuple[Fraction | None, Expression | None]:
    """Split what follows an equals sign into the result given and any sum that carries on.

    Where there are two readings, the value of what was `asked` picks the one that is right.
    """
    written, number = parse(side), as_number(side)
    value = value_of(asked)
    # With fractions, 4/4 is an answer like any other, and 1/2+1/2 = 1/2 is no run-on.
    if version > 1 and number is not None and has_fractions(asked):
        runs_on = number.denominator == 1 and _first_number(written) == value
        if number == value or (last and not runs_on):
            return number, None
    if isinstance(written, Fraction):
        return as_result(written, side), None
    if _first_number(written) == value:  # 10-4 = 6+7, and also 6+6 = 12/2
        return value, written
    # In 12÷2 = 12/2 = 6 the result is still to come.
    if number is not None and (last or (number == value and number.denominator != 1)):
        return as_result(number, side), None
    in_parts = has_fractions(asked) if version > 2 else value and value.denominator != 1
    if in_parts and _OPENING_FRACTION.match(side):
        carried_on = parse(_OPENING_FRACTION.sub(rf"\1{FRACTION_SLASH}", side))
        if _first_number(carried_on) == value or value_of(written) != value:  # 7÷2 = 7/2×4
            return _first_number(carried_on), carried_on
    if value_of(written) == value:  # 2×(4+1) = 2×5 says the same thing again, and truly
        return None, None
    return _first_number(written), written


def _first_number(expression: Expression) -> Fraction:
    while isinstance(expression, Join):
        expression = expression.left
    return expression
