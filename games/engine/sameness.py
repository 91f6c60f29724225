"""Telling whether two solutions are one idea, in another order or grouping."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod

from .arithmetic import Operation, Step
from .typed import Expression, Join

_SUM = (Operation.ADD, Operation.SUBTRACT)
_PRODUCT = (Operation.MULTIPLY, Operation.DIVIDE)


def as_expression(cards: Sequence[int], steps: Sequence[Step]) -> Expression:
    """Rebuild one expression from the cards used and the steps that led to the result.

    Where a card and an earlier result have the same value, a step carries on from the result.
    """
    pieces: list[tuple[Fraction, Expression]] = [(Fraction(card), Fraction(card)) for card in cards]

    def take(value: Fraction) -> Expression:
        values = [piece_value for piece_value, _ in pieces]
        if value not in values:
            raise ValueError(f"A step uses {value}, which is neither a card nor an earlier result.")
        return pieces.pop(values.index(value))[1]

    for step in steps:
        joined = Join(take(step.left), step.operation, take(step.right))
        pieces.insert(0, (step.result, joined))
    if len(pieces) != 1:
        raise ValueError("The steps do not join the cards into one result.")
    return pieces[0][1]


def solution_key(cards: Sequence[int], steps: Sequence[Step]) -> str:
    """Text that is equal for solutions that differ only in order or grouping."""
    return _signed(*_standard_form(as_expression(cards, steps)))


def _standard_form(expression: Expression) -> tuple[int, str]:
    """A sign and a sorted form. Keeping them apart makes a − (b − c) × d match a + (c − b) × d."""
    if isinstance(expression, Fraction):
        return 1, str(expression)
    if expression.operation in _PRODUCT:
        factors = [(way, *_standard_form(part)) for way, part in _parts(expression, _PRODUCT)]
        forms = sorted(("*" if way > 0 else "/") + form for way, _, form in factors)
        return prod(sign for _, sign, _ in factors), f"({''.join(forms)})"
    terms = [(way, *_standard_form(part)) for way, part in _parts(expression, _SUM)]
    forwards = "".join(sorted(_signed(way * sign, form) for way, sign, form in terms))
    backwards = "".join(sorted(_signed(-way * sign, form) for way, sign, form in terms))
    # 3 − 3 is the same both ways, and so has no sign.
    return (forwards < backwards) - (forwards > backwards), f"({min(forwards, backwards)})"


def _parts(
    expression: Expression, family: tuple[Operation, Operation], way: int = 1
) -> Iterator[tuple[int, Expression]]:
    """The terms of a sum or the factors of a product, with −1 for those taken away or divided."""
    if isinstance(expression, Join) and expression.operation in family:
        right_way = way if expression.operation is family[0] else -way
        yield from _parts(expression.left, family, way)
        yield from _parts(expression.right, family, right_way)
    else:
        yield way, expression


def _signed(sign: int, form: str) -> str:
    return {1: "+", 0: "±", -1: "-"}[sign] + form
