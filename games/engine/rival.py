"""The matched computer: it plays about as well as the child has been playing."""

from collections.abc import Callable
from enum import StrEnum, auto
from fractions import Fraction
from random import Random

from msgspec import Struct

MATCHED = "matched"  # a seat's strength, beside those of `Strength`
REMEMBERED = 20  # turns, and games
_FAIR_SHARE = 0.58  # of games, for the child
_MOST_EXTRA_DRAWS = 4
_BEGINNER = 0.5  # its accuracy against someone new, so that a first game is a likely win
_PER_WIN = 0.05  # what each win beyond the child's fair share adds to its accuracy


class Style(StrEnum):
    """How an opponent likes to play, where a game has room for that."""

    CAREFUL = auto()
    BOLD = auto()
    PLAYFUL = auto()


class PastPlay(Struct, frozen=True):
    """How a child did in one turn. See `TurnEnded`."""

    achieved: Fraction
    best: Fraction
    mark: float = 1


class Record(Struct, frozen=True):
    """All that the matched computer knows about those it plays."""

    plays: tuple[PastPlay, ...] = ()
    wins: tuple[bool, ...] = ()  # for each game against it, whether the child won outright
    accuracy: float | None = None  # of their first tries, from 0 to 1
    style: Style = Style.CAREFUL

    @property
    def surplus(self) -> float:
        """How many more games the child has won than is their fair share."""
        return sum(self.wins) - _FAIR_SHARE * len(self.wins)

    def aim(self, usual: float | None) -> float:
        """How well to do against someone who usually does this well. From 1 up, it has no slips."""
        return _BEGINNER if usual is None else usual + _PER_WIN * self.surplus

    def play_to_follow(self, merit: Callable[[PastPlay], Fraction], rng: Random) -> PastPlay:
        """One at random: the best of a few if the child has been winning, or else the worst."""
        extra = min(int(abs(self.surplus) + rng.random()), _MOST_EXTRA_DRAWS)
        choose = max if self.surplus > 0 else min
        return choose(rng.choices(self.plays, k=1 + extra), key=merit)
