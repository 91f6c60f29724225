"""What happened to a child, as plain values. All that the site believes is made from these."""

from datetime import date, datetime
from enum import StrEnum

from msgspec import Struct

from games.engine.arithmetic import Operation, Step, Value
from games.engine.hints import Stage
from games.engine.skills import SKILLS


class Began(Struct, frozen=True):
    """A day's practice was started, on these terms."""

    at: datetime
    day: date
    grade: int
    minutes: int


class Ruling(StrEnum):
    PIN = "pin"
    CAP = "cap"
    RELEASE = "release"
    MOVE = "move"
    PLACE_AGAIN = "place"
    UNTIMED = "untimed"
    TIMED = "timed"


class Ruled(Struct, frozen=True):
    """The teacher changed something."""

    at: datetime
    day: date
    ruling: Ruling
    skill: str = ""
    step: int = 1


class Replied(Struct, frozen=True):
    """A two-card question was answered, or skipped."""

    at: datetime
    skill: str
    fact: str  # its name, or empty in placement
    correct: bool
    seconds: float


class Try(Struct, frozen=True):
    """An answer in a game. Only a single step has an operation and operands."""

    left: Value | None
    operation: Operation | None
    right: Value | None
    expected: Value
    correct: bool
    attempt: int


class Played(Struct, frozen=True):
    """A turn of any game."""

    at: datetime
    game: str
    number: int
    in_practice: bool
    skill: str  # empty in a printed game
    step: int
    target: Value | None
    steps: tuple[Step, ...]
    cards: int
    cards_used: int
    hint_stage: int
    tries: tuple[Try, ...]
    # Answers since the turn before that belong to no turn, such as to a game's own questions.
    other_tries: tuple[Try, ...] = ()

    @property
    def telling(self) -> list[Try]:
        """The first tries whose answers were not given away, by the target or by a hint."""
        own = () if self.hint_stage >= Stage.FIRST_STEP else self.tries
        unaided = (
            answer for answer in own if not (answer.correct and answer.expected == self.target)
        )
        return [answer for answer in (*self.other_tries, *unaided) if answer.attempt == 1]

    @property
    def is_work(self) -> bool:
        """Whether the child made a play, and did some of its arithmetic before being told."""
        own = [answer for answer in self.tries if answer.correct and answer.attempt <= 2]
        misses = sum(not answer.correct for answer in self.tries)
        return bool(self.steps and own) and misses <= 2 * len(own) + 1

    @property
    def success(self) -> float:
        """From 0 to 1: the share of a full solution that was the child's own, at the first try."""
        firsts = [answer.correct for answer in self.tries if answer.attempt == 1]
        if not (firsts and self.steps and SKILLS[self.skill].calls_on(self.steps)):
            return 0
        # Counted by misses, so that easy sums on the side cannot make up for them.
        right = max(0, 1 - firsts.count(False) / min(len(firsts), len(self.steps)))
        unaided = {Stage.FIRST_STEP.value: 0.5, Stage.SOLUTION.value: 0}.get(self.hint_stage, 1)
        return right * unaided * self.cards_used / self.cards


Evidence = Began | Ruled | Replied | Played
