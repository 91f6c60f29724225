"""Adding and subtracting any number of cards, by a table of the totals that they can reach.

A set of totals is the bits of an integer, so adding a card to every total is one shift.
"""

from collections.abc import Iterable

from ..arithmetic import Operation
from .working import Working


class Sums:
    """The totals that some cards reach when each is added, subtracted or left out."""

    def __init__(self, cards: tuple[int, ...]) -> None:
        self._cards = cards
        self._zero = sum(cards)  # the bit that stands for a total of 0
        # _totals[spare][count] is what the first `count` cards reach with `spare` of them left out.
        self._totals: list[list[int]] = []

    def reaches(self, total: int, spare: int = 0) -> bool:
        while len(self._totals) <= spare:
            self._allow_another_spare()
        return self._has(total, spare, len(self._cards))

    def terms(self, total: int, spare: int = 0) -> list[int]:
        """The cards that make a total which `reaches` accepted, negative where subtracted."""
        terms = []
        for count, card in reversed(list(enumerate(self._cards))):
            # High cards come first, and are the ones to leave out where there is a choice.
            if spare and self._has(total, spare - 1, count):
                spare -= 1
            else:
                term = card if self._has(total - card, spare, count) else -card
                terms.append(term)
                total -= term
        return terms

    def _has(self, total: int, spare: int, count: int) -> bool:
        bit = self._zero + total
        return bit >= 0 and bool(self._totals[spare][count] >> bit & 1)

    def _allow_another_spare(self) -> None:
        row = [0 if self._totals else 1 << self._zero]
        for count, card in enumerate(self._cards):
            left_out = self._totals[-1][count] if self._totals else 0
            row.append(row[-1] << card | row[-1] >> card | left_out)
        self._totals.append(row)


def running_total(terms: Iterable[int], start: Working | None = None) -> Working:
    """Chain terms with a positive sum, subtracting as early as can be to keep the total low."""
    waiting = sorted(terms)
    chain = start or Working((waiting.pop(), 1))
    while waiting:
        total = chain.value[0]
        term = next(term for term in waiting if total + term >= 0)
        waiting.remove(term)
        operation = Operation.ADD if term > 0 else Operation.SUBTRACT
        chain = chain.then(operation, Working((abs(term), 1)), (total + term, 1))
    return chain
