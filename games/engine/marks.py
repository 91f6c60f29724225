"""Best play: the mark for one turn, from 0 to 1."""

from collections.abc import Sequence
from fractions import Fraction

from .arithmetic import Arithmetic, Value
from .hints import Stage
from .solver import helpful_cards

_HINT_CAPS: dict[int, Fraction] = {Stage.FIRST_STEP: Fraction(1, 2), Stage.SOLUTION: Fraction(0)}
_LARGEST_HAND_TO_JUDGE = 3
_ODDS_WORTH_TAKING = Fraction(2, 3)


def quad_mark(cards_used: int, new_cards_allowed: int, hint_level: int) -> Fraction:
    """Measured against the turn's new cards alone, so that leftovers cost nobody marks."""
    mark = Fraction(cards_used, new_cards_allowed) if new_cards_allowed else Fraction(1)
    return _capped(mark, hint_level)


def beat_the_dealer_mark(
    distance: Fraction, best_distance: Fraction, too_soon: bool, hint_level: int
) -> Fraction:
    mark = 1 / (1 + distance - best_distance)
    return _capped(mark / 2 if too_soon else mark, hint_level)


def stood_too_soon(
    hand: Sequence[Value], unseen: Sequence[Value], target: Value, arithmetic: Arithmetic
) -> bool:
    """Whether another card was clearly worth taking, going by what the player could see."""
    if len(hand) > _LARGEST_HAND_TO_JUDGE:
        return False
    return helpful_cards(hand, unseen, target, arithmetic) >= _ODDS_WORTH_TAKING * len(unseen)


def _capped(mark: Fraction, hint_level: int) -> Fraction:
    return min(mark, _HINT_CAPS.get(hint_level, Fraction(1)))
