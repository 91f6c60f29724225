"""Telling whether two solutions are one idea, in another order or grouping."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import prod

from .arithmetic import Operation, Step, Value
from .expressions import Expression, Join

_SUM = (Operation.ADD, Operation.SUBTRACT)
_PRODUCT = (Operation.MULTIPLY, Operation.DIVIDE)


def as_expression(cards: Sequence[Value], steps: Sequence[Step]) -> Expression:
    """Rebuild one expression from the cards used and the steps that led to the result."""
    result, *others = results_of(cards, steps)
    if others:
        raise ValueError("The steps do not join the cards into one result.")
    return result


def results_of(cards: Iterable[Value], steps: Iterable[Step]) -> list[Expression]:
    """The pieces that these steps leave, the newest first.

    A step that does not name its sources carries on from the newest result of that value.
    """
    pieces: list[tuple[Fraction, int, Expression]] = [
        (Fraction(card), 0, Fraction(card)) for card in cards
    ]

    def take(value: Fraction, source: int | None) -> Expression:
        for place, (worth, made_by, _) in enumerate(pieces):
            if worth == value and source in (None, made_by):
                return pieces.pop(place)[2]
        raise ValueError(f"A step uses {value}, which is neither a card nor an earlier result.")

    for number, step in enumerate(steps, 1):
        left, right = step.sources or (None, None)
        joined = Join(take(step.left, left), step.operation, take(step.right, right))
        pieces.insert(0, (step.result, number, joined))
    return [expression for *_, expression in pieces]


def solution_key(cards: Sequence[Value], steps: Sequence[Step]) -> str:
    """Text that is equal for solutions that differ only in order or grouping."""
    return expression_key(as_expression(cards, steps))


def expression_key(expression: Expression) -> str:
    return _signed(*_standard_form(expression))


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
