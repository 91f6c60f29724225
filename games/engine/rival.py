"""The matched computer: it plays each turn about as well as a child played a recent one."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

from msgspec import Struct

MATCHED = "matched"  # a seat's strength, beside those of `Strength`
REMEMBERED = 20  # turns, and games
_FAIR_SHARE = 0.55  # of decided games, for the child
_MOST_EXTRA_DRAWS = 4


class PastPlay(Struct, frozen=True):
    """How a child did in one turn. See `TurnEnded`."""

    achieved: Fraction
    best: Fraction


class Record(Struct, frozen=True):
    """All that the matched computer knows about those it plays."""

    plays: tuple[PastPlay, ...] = ()
    wins: tuple[bool, ...] = ()  # for each decided game against it, whether the child won

    def play_to_follow(self, merit: Callable[[PastPlay], Fraction], rng: Random) -> PastPlay:
        """One at random: the best of a few if the child has been winning, or else the worst."""
        surplus = sum(self.wins) - _FAIR_SHARE * len(self.wins)
        extra = min(int(abs(surplus) + rng.random()), _MOST_EXTRA_DRAWS)
        choose = max if surplus > 0 else min
        return choose(rng.choices(self.plays, k=1 + extra), key=merit)
