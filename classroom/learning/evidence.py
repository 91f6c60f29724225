"""What happened to a child, as plain values. All that the site believes is made from these."""

from datetime import date
from enum import StrEnum

from msgspec import Struct

HASTY_SECONDS = 1.2  # Nobody reads a problem and gets it honestly wrong in less.


class Began(Struct, frozen=True):
    """A day's practice was started."""

    day: date
    grade: int


class Ruling(StrEnum):
    PIN = "pin"
    CAP = "cap"
    RELEASE = "release"
    MOVE = "move"
    PLACE_AGAIN = "place"
    UNTIMED = "untimed"
    TIMED = "timed"
    SET_ASIDE = "aside"
    # From before there was a record: the skill that a child was on, and one that they had mastered.
    WAS_ON = "was-on"
    HAD_MASTERED = "mastered"


class Ruled(Struct, frozen=True):
    day: date
    ruling: Ruling
    skill: str = ""
    step: int = 1


class Taught(Struct, frozen=True):
    """A lesson was finished."""

    day: date
    subject: str


class Try(Struct, frozen=True, kw_only=True):
    """A first try, in any game, whose answer nothing gave away."""

    day: date
    skill: str
    step: int
    fact: str = ""
    correct: bool
    question: str = ""
    given: str = ""  # empty if it was skipped
    slip: str = ""
    seconds: float | None = None  # of thought, where the device measured that
    is_chosen: bool = False  # by the child, as a step toward a target
    in_practice: bool = False

    @property
    def is_hasty(self) -> bool:
        """A wrong answer that came too fast to have been worked out."""
        missed = bool(self.given) and not self.correct
        return missed and self.seconds is not None and self.seconds < HASTY_SECONDS


Evidence = Began | Ruled | Taught | Try
