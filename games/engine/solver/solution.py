"""A solution as the games see it, and how it is written on one line."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from ..arithmetic import Step, Value
from ..expressions import ungrouped, write_expression
from ..notation import PLAIN, Notation
from ..sameness import results_of


class Solution(Struct, frozen=True):
    cards: tuple[Value, ...]  # those used, smallest first
    steps: tuple[Step, ...]  # none for a single card
    value: Fraction

    @property
    def expression(self) -> str:
        return steps_as_expression(self.cards, self.steps)


def steps_as_expression(
    cards: Iterable[Value], steps: Iterable[Step], notation: Notation = PLAIN
) -> str:
    """Write the last step's result in ASCII, from card values, with no needless parentheses."""
    return write_expression(ungrouped(results_of(cards, steps)[0]), notation, in_ascii=True)
