"""Beat the Dealer: coming as near the target as a hand of up to five can, using every card."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from ..arithmetic import Arithmetic, Value
from .search import Search, are_natural, easiest
from .solution import Solution
from .tables import solution_using
from .working import Cards


def nearest(cards: Sequence[Value], target: Value, arithmetic: Arithmetic) -> Solution:
    """The easiest calculation of those that end nearest the target, above or below it."""
    return _nearest(tuple(sorted(cards)), target, arithmetic)


def least_distance(cards: Sequence[Value], target: Value, arithmetic: Arithmetic) -> Fraction:
    """How far from the target the hand's best calculation ends."""
    return _least_distance(tuple(sorted(cards)), target, arithmetic)


def helpful_cards(
    hand: Sequence[Value], unseen: Sequence[Value], target: Value, arithmetic: Arithmetic
) -> int:
    """How many of the unseen cards would each, if taken, bring the hand's best strictly nearer."""
    distance = least_distance(hand, target, arithmetic)
    if distance == 0:
        return 0
    return sum(least_distance([*hand, card], target, arithmetic) < distance for card in unseen)


@lru_cache(maxsize=256)
def _nearest(cards: Cards, target: Value, arithmetic: Arithmetic) -> Solution:
    distance = _least_distance(cards, target, arithmetic)
    if distance == 0 and (exact := solution_using(cards, target, arithmetic, len(cards))):
        return exact
    search = Search(arithmetic, (*cards, target))
    results = [end for end in (target - distance, target + distance) if end >= 0 or search.signed]
    working = easiest(search.make(cards, result.as_integer_ratio()) for result in results)
    assert working, "the least distance is one that the cards reach"
    return working.solution()


@lru_cache(maxsize=4096)
def _least_distance(cards: Cards, target: Value, arithmetic: Arithmetic) -> Fraction:
    if not cards:
        raise ValueError("A hand needs at least one card.")
    whole_may_do = arithmetic is Arithmetic.FRACTIONS and are_natural((*cards, target))
    if whole_may_do and _least_distance(cards, target, Arithmetic.WHOLE) == 0:
        return Fraction(0)
    search = Search(arithmetic, (*cards, target))
    top, bottom = goal = target.as_integer_ratio()
    if search.can_make(cards, goal):
        return Fraction(0)
    # Floats only rank the values, and five cards' denominators are far too small to confuse them.
    best = min(
        search.values(cards), key=lambda value: abs(value[0] * bottom - top * value[1]) / value[1]
    )
    return abs(Fraction(*best) - target)
