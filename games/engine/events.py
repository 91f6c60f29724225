"""What a move did, for the record. Every event is about the seat that moved."""

from fractions import Fraction

from msgspec import Struct

from .arithmetic import Operation, Step, Value
from .notation import PLAIN, Notation
from .skills import Problem, SkillDeal


class Answered(Struct, frozen=True):
    """One try at one question. Only a single step has an operation and operands."""

    number: int  # counts this seat's tries through the game, from 1
    turn: int
    question: str  # as printed, such as "7 − 3" or "2 × (4 + 1)"
    operation: Operation | None
    left: Fraction | None
    right: Fraction | None
    expected: Fraction
    given: Fraction | None  # none if it was skipped
    attempt: int  # 1 for a first try
    slip: str = ""
    notation: Notation = PLAIN
    given_as: str = ""  # how it was typed, if `notation` would print it otherwise
    given_away: bool = False  # right, but the target, a hint or the other's cards showed it
    copied: bool = False  # the coach had told it
    problem: Problem | None = None  # in a quick game

    @property
    def correct(self) -> bool:
        return self.given == self.expected


class Undone(Struct, frozen=True):
    """The right answer with this number was taken back."""

    number: int


class Hinted(Struct, frozen=True):
    stage: int


class TurnEnded(Struct, frozen=True):
    """The seat settled its play: committed a card, won cards, passed or stood on a result."""

    number: int  # counts this seat's turns, from 1
    cards: tuple[Value, ...]  # the values that it could choose from; none in a quick game
    played: tuple[Value, ...]  # the values that it used
    target: Value | None = None
    steps: tuple[Step, ...] = ()  # those that led to the result
    achieved: Fraction | None = None  # cards used, or distance from the target
    best: Fraction | None = None  # what the mark measures `achieved` against
    hint_stage: int = 0
    mark: Fraction | None = None  # best play, from 0 to 1; none if the turn was no test of it
    deal: SkillDeal | None = None  # none in a printed game


Event = Answered | Undone | Hinted | TurnEnded
