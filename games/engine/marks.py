"""Best play: the mark for one turn, from 0 to 1."""

from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction

from .arithmetic import Arithmetic, Value
from .hints import Stage
from .solver import helpful_cards

_HINT_CAPS: dict[int, Fraction] = {Stage.FIRST_STEP: Fraction(1, 2), Stage.SOLUTION: Fraction(0)}
_LARGEST_HAND_TO_JUDGE = 3
_ODDS_WORTH_TAKING = Fraction(2, 3)
_OPENING_HAND = 2
_FOR_STANDING_TOO_SOON = Fraction(1, 4)
_FOR_TRYING = Fraction(1, 4)
AFTER_A_MISS = Fraction(1, 5)


class Scoring(IntEnum):
    """The rule that a game is scored by. It keeps the one that it began with."""

    FIRST = 1
    NEEDS_THE_MATH = 2
    # As that, but an answer that was given away does not count, and in a skill a miss costs.
    FIRST_TRY = 3


def quad_mark(cards_used: int, new_cards_allowed: int, hint_stage: int) -> Fraction:
    """Measured against the turn's new cards alone, so that leftovers cost nobody marks."""
    mark = Fraction(cards_used, new_cards_allowed) if new_cards_allowed else Fraction(1)
    return _capped(mark, hint_stage)


def beat_the_dealer_mark(
    distance: Fraction, best_distance: Fraction, too_soon: bool, hint_stage: int
) -> Fraction:
    mark = 1 / (1 + distance - best_distance)
    return _capped(mark / 2 if too_soon else mark, hint_stage)


def nearness(beyond_best: Fraction, numbers: Sequence[Value], too_soon: bool) -> Fraction:
    """Distance is counted in the numbers' smallest parts, or any sum of fractions would be near."""
    share = 1 / (1 + beyond_best * max(number.denominator for number in numbers))
    return min(share, _FOR_STANDING_TOO_SOON) if too_soon else share


def credit(share: Fraction, hint_stage: int, *, skipped: bool, tried_skill: bool) -> Fraction:
    """The mark from `Scoring.NEEDS_THE_MATH` on, for a play that won this share of the best."""
    least = _FOR_TRYING if tried_skill else Fraction(0)
    return _capped(max(least, Fraction(0) if skipped else share), hint_stage)


def race_mark(*, solved: bool, missed: bool, hint_stage: int) -> Fraction:
    """The share of a turn's cards that it wins, which is also its mark."""
    return _capped(AFTER_A_MISS if missed else Fraction(1), hint_stage) if solved else Fraction(0)


def stood_too_soon(
    hand: Sequence[Value],
    unseen: Sequence[Value],
    target: Value,
    arithmetic: Arithmetic,
    scoring: Scoring,
) -> bool:
    """Whether another card was worth taking, going by what the player could see."""
    if len(hand) > _LARGEST_HAND_TO_JUDGE:
        return False
    helpful = helpful_cards(hand, unseen, target, arithmetic)
    if scoring is not Scoring.FIRST and len(hand) == _OPENING_HAND:
        return helpful > 0  # if the next card does not help, two more may follow
    return helpful >= _ODDS_WORTH_TAKING * len(unseen)


def _capped(mark: Fraction, hint_stage: int) -> Fraction:
    return min(mark, _HINT_CAPS.get(hint_stage, Fraction(1)))
