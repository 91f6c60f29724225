"""Where a child is in the course, and what moves them."""

from datetime import date
from enum import StrEnum, auto
from statistics import fmean

from msgspec import Struct

from games.engine.skills import STEPS

from .course import ORDER, position, rank
from .evidence import Ruled, Ruling

_TURNS_KEPT = 12
_TURNS_TO_RISE, _SUCCESS_TO_RISE = 10, 0.85
_TURNS_TO_FALL, _SUCCESS_TO_FALL = 6, 0.55
_DAYS_TO_MASTER = 2


class Cause(StrEnum):
    PLACED = auto()
    ROSE = auto()
    FELL = auto()
    TEACHER = auto()


class Arrival(Struct, frozen=True):
    """How the child came to their step: `share` of `count` answers or turns went well."""

    cause: Cause
    day: date
    share: float = 0
    count: int = 0


class Place(Struct):
    skill: str = ""  # empty until placed
    step: int = 1
    arrival: Arrival | None = None
    pinned: bool = False
    cap: str = ""
    recent: list[float] = []  # the success of the last turns at this step
    days: list[date] = []  # the last few on which this skill was played
    mastered: dict[str, date] = {}

    @property
    def position(self) -> float:
        """From 0 to the number of skills, which is reached by mastering the last."""
        if self.skill == ORDER[-1] and self.step == STEPS[-1] and self.skill in self.mastered:
            return len(ORDER)
        return position(self.skill, self.step) if self.skill else 0

    @property
    def is_held(self) -> bool:
        """Whether the teacher, or the end of the course, keeps the child from the next skill."""
        return self.pinned or self.skill in (self.cap, ORDER[-1])

    def go(self, skill: str, step: int, arrival: Arrival) -> None:
        if self.cap and rank(skill) > rank(self.cap):
            skill = self.cap
        if skill != self.skill:
            self.days = []
        self.skill, self.step, self.arrival, self.recent = skill, step, arrival, []

    def obey(self, ruled: Ruled) -> None:
        arrival = Arrival(Cause.TEACHER, ruled.day)
        match ruled.ruling:
            case Ruling.PIN | Ruling.MOVE:
                self.pinned = ruled.ruling is Ruling.PIN
                if self.cap and rank(ruled.skill) > rank(self.cap):
                    self.cap = ""
                if not (self.pinned and ruled.skill == self.skill):
                    self.go(ruled.skill, ruled.step, arrival)
            case Ruling.CAP:
                self.cap, self.pinned = ruled.skill, False
                if self.skill and rank(self.skill) > rank(self.cap):
                    self.go(self.cap, STEPS[1], arrival)
            case Ruling.RELEASE:
                self.cap, self.pinned = "", False
            case Ruling.PLACE_AGAIN:
                self.skill, self.step, self.arrival, self.pinned = "", 1, None, False

    def note_turn(self, success: float, day: date) -> None:
        self.recent = [*self.recent, success][-_TURNS_KEPT:]
        if day not in self.days:
            self.days = [*self.days, day][-_DAYS_TO_MASTER:]
        share, count = fmean(self.recent), len(self.recent)
        if count >= _TURNS_TO_RISE and share >= _SUCCESS_TO_RISE:
            self._rise(Arrival(Cause.ROSE, day, share, count))
        elif count >= _TURNS_TO_FALL and share < _SUCCESS_TO_FALL:
            self._fall(Arrival(Cause.FELL, day, share, count))

    def _rise(self, arrival: Arrival) -> None:
        if self.step < STEPS[-1]:
            self.go(self.skill, self.step + 1, arrival)
        elif len(self.days) >= _DAYS_TO_MASTER:
            self.mastered.setdefault(self.skill, arrival.day)
            if not self.is_held:
                self.go(ORDER[rank(self.skill) + 1], STEPS[0], arrival)

    def _fall(self, arrival: Arrival) -> None:
        if self.step > STEPS[0]:
            self.go(self.skill, self.step - 1, arrival)
        elif rank(self.skill) and not self.pinned:
            # A skill's hard step can be harder than the next one's easy step.
            self.go(ORDER[rank(self.skill) - 1], STEPS[1], arrival)
