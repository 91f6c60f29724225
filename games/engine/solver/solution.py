"""A solution as the games see it, and how it is written on one line."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from ..arithmetic import Operation, Step, Value
from ..notation import PLAIN, Notation

_SUM, _PRODUCT, _CARD = range(3)


class Solution(Struct, frozen=True):
    cards: tuple[Value, ...]  # those used, smallest first
    steps: tuple[Step, ...]  # none for a single card
    value: Fraction

    @property
    def expression(self) -> str:
        return steps_as_expression(self.cards, self.steps)


class _Written(NamedTuple):
    value: Fraction
    text: str
    precedence: int

    def bracketed_below(self, precedence: int) -> str:
        return f"({self.text})" if self.precedence < precedence else self.text


def steps_as_expression(
    cards: Iterable[Value], steps: Iterable[Step], notation: Notation = PLAIN
) -> str:
    """Write the last step's result in ASCII, from card values, with no needless parentheses."""
    pieces = [_write_card(card, notation) for card in cards]
    for step in steps:
        left, right = _take(pieces, step.left), _take(pieces, step.right)
        precedence = _SUM if step.operation in (Operation.ADD, Operation.SUBTRACT) else _PRODUCT
        order_matters = step.operation in (Operation.SUBTRACT, Operation.DIVIDE)
        before = left.bracketed_below(precedence)
        after = right.bracketed_below(precedence + order_matters)
        pieces.insert(0, _Written(step.result, f"{before} {step.operation} {after}", precedence))
    return pieces[0].text


def _write_card(value: Value, notation: Notation) -> _Written:
    text = notation.ascii(value)
    return _Written(Fraction(value), f"({text})" if value < 0 or "/" in text else text, _CARD)


def _take(pieces: list[_Written], value: Fraction) -> _Written:
    """Results come before cards, newest first, so a running total stays a running total."""
    return pieces.pop([piece.value for piece in pieces].index(value))
