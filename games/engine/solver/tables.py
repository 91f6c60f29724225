"""Quad: making the target exactly, from as many of the table's cards as can be."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..arithmetic import Arithmetic, Value
from .search import SMALL_TABLE, Search, are_natural, easiest, splits
from .solution import Solution
from .sums import Sums, running_total
from .working import Cards, Working, effort

_LONGEST_OPENING = 4


def most_cards(cards: Sequence[Value], target: Value, arithmetic: Arithmetic) -> Solution | None:
    """A solution that no other beats for cards used, or None if the target cannot be made."""
    return _most_cards(tuple(sorted(cards)), target, arithmetic)


def solution_using(
    cards: Sequence[Value], target: Value, arithmetic: Arithmetic, count: int
) -> Solution | None:
    """An easy solution with exactly `count` cards, if there is one. Meant for small tables."""
    if not 1 <= count <= len(cards):
        return None
    working = _using(tuple(sorted(cards)), target, arithmetic, count)
    return working.solution() if working else None


@lru_cache(maxsize=256)
def _most_cards(cards: Cards, target: Value, arithmetic: Arithmetic) -> Solution | None:
    large = len(cards) > SMALL_TABLE and are_natural((*cards, target))
    if arithmetic is Arithmetic.ADD_SUBTRACT and large:
        sums, target = _sums(cards), int(target)
        for spare in range(len(cards)):
            if sums.reaches(target, spare):
                return running_total(sums.terms(target, spare)).solution()
        return None
    for count in range(len(cards), 0, -1):
        if working := _using(cards, target, arithmetic, count):
            return working.solution()
    return None


def _using(cards: Cards, target: Value, arithmetic: Arithmetic, count: int) -> Working | None:
    natural = are_natural((*cards, target))
    if (
        natural
        and arithmetic is Arithmetic.FRACTIONS
        and (without_fractions := _using(cards, target, Arithmetic.WHOLE, count))
    ):
        return without_fractions
    search = Search(arithmetic, (*cards, target))
    groups = [group for group, _ in splits(cards, count)]
    if natural and count > SMALL_TABLE and arithmetic is Arithmetic.WHOLE:
        for group in groups:
            if chain := _chain(group, int(target), search):
                return chain
    return easiest(search.make(group, target.as_integer_ratio()) for group in groups)


def _sums(cards: Cards) -> Sums:
    return Sums(tuple(map(int, cards)))


def _chain(cards: Cards, target: int, search: Search) -> Working | None:
    """A solution that opens with as few cards as can be, and then only adds and subtracts.

    Every table of twelve or more from one deck has one, as the benchmark shows, so the search is
    left only tables that it gets through quickly.
    """
    sums = _sums(cards)
    if sums.reaches(target):
        return running_total(sums.terms(target))
    for size in range(2, _LONGEST_OPENING + 1):
        if openings := dict(_openings(cards, size, target, search)):
            opening = min(openings, key=effort)
            return running_total(openings[opening].terms(target - opening.value[0]), opening)
    return None


def _openings(
    cards: Cards, size: int, target: int, search: Search
) -> Iterator[tuple[Working, Sums]]:
    """Results of `size` cards that the rest can take on to the target, each with that rest."""
    for group, rest in splits(cards, size):
        sums = _sums(rest)
        for value in search.values(group):
            if sums.reaches(target - value[0]) and (opening := search.make(group, value)):
                yield opening, sums
