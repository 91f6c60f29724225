"""How well one skill is known, and what moves it on or opens it again."""

from datetime import date
from enum import StrEnum, auto

from msgspec import Struct

from games.engine.skills import STEPS

RIGHT, MISS = "1", "0"

_MARKS_KEPT = 30
# Each bar is so many right out of the last so many, or else a first few that are all right.
_TO_RISE, _TO_PASS, _TO_MASTER = (11, 12, 7), (17, 19, 9), (26, 30, 14)
_LATER_MARKS_TO_MASTER = 4  # on a day after the one on which it was passed
# So many misses out of the last so many. What has been well tried is doubted less readily.
_TO_DOUBT_PLACING, _TO_DOUBT_WORK = (4, 7), (8, 12)
_CHECKS_A_DAY = 6  # of a skill that was worked for, so that no one bad day can open it again
_TO_SET_BY = (12, 18)
_TO_SEEM_EASY = (2, 16)  # With fewer misses than this, fewer of a step's facts need be met.
_LONGEST_SET_BY = 8  # days of practice
_MISSES_KEPT = 8


class SkillState(StrEnum):
    AHEAD = auto()
    OPEN = auto()
    PASSED = auto()


class Mastery(Struct, omit_defaults=True):
    state: SkillState = SkillState.AHEAD
    step: int = 1
    marks: str = ""  # the last first tries since the step or the state began
    asked: int = 0
    right: int = 0
    days: int = 0  # on which it was asked
    last_day: date | None = None
    marks_that_day: int = 0
    facts_missed_at_first: int = 0

    is_worked_for: bool = False  # and not passed by placement or by a teacher
    passed_on: date | None = None
    marks_since_passed: int = 0  # on later days
    mastered_on: date | None = None  # which nothing takes back
    is_reopened: bool = False
    # Since it was opened, or since the step last rose.
    misses_while_open: int = 0
    days_at_step: int = 0
    times_set_by: int = 0
    set_by_until: int = 0  # a count of the child's days of practice

    # The last misses: each one's slip, and the problem with the answer that was given.
    misses: list[tuple[str, str]] = []

    @property
    def is_passed(self) -> bool:
        return self.state is SkillState.PASSED

    @property
    def is_secure(self) -> bool:
        return self.is_passed and self.mastered_on is not None

    @property
    def share_right(self) -> float | None:
        return self.marks.count(RIGHT) / len(self.marks) if self.marks else None

    @property
    def is_suspect(self) -> bool:
        if self.is_worked_for:
            return self.is_passed and MISS in self.marks[-2:]
        is_shaky = len(self.marks) < _TO_DOUBT_WORK[1] and self.marks.count(MISS) > 1
        return self.is_passed and (is_shaky or MISS in self.marks[-3:])

    @property
    def is_failing(self) -> bool:
        return self.state is SkillState.OPEN and self._has_missed(*_TO_SET_BY)

    def tally(self, day: date, *, correct: bool, slip: str, shown: str) -> None:
        if day != self.last_day:
            self.days, self.days_at_step = self.days + 1, self.days_at_step + 1
            self.last_day, self.marks_that_day = day, 0
        self.asked += 1
        self.right += correct
        if shown:
            self.misses = [*self.misses, (slip, shown)][-_MISSES_KEPT:]

    def can_be_checked(self, day: date) -> bool:
        is_spent = self.last_day == day and self.marks_that_day >= _CHECKS_A_DAY
        return self.is_passed and not (is_spent and self.is_worked_for)

    def mark(self, day: date, step: int, *, correct: bool, facts_met: float) -> None:
        """`facts_met` is the share of its facts so far that have been asked."""
        if self.is_passed and not self.can_be_checked(day):
            return
        if self.state is SkillState.AHEAD:
            self.open()
        if not self.is_passed and step < self.step and correct:
            return
        self.marks = (self.marks + (RIGHT if correct else MISS))[-_MARKS_KEPT:]
        self.marks_that_day += 1
        if self.is_passed:
            self._check(day, facts_met)
            return
        self.misses_while_open += not correct
        is_easy = len(self.marks) >= _TO_SEEM_EASY[1] and not self._has_missed(*_TO_SEEM_EASY)
        if facts_met < (0.3 if is_easy else 0.6):
            return
        if self.step < STEPS[-1] and self._clears(*_TO_RISE):
            self.step, self.marks = self.step + 1, ""
            self.days_at_step = self.times_set_by = 0
        elif self.step == STEPS[-1] and self._clears(*_TO_PASS):
            self.state, self.is_worked_for, self.passed_on = SkillState.PASSED, True, day
            self.marks_since_passed = 0

    def open(self, step: int | None = None) -> None:
        self.state, self.step, self.marks = SkillState.OPEN, step or self.step, ""
        self.misses_while_open = self.days_at_step = self.times_set_by = self.set_by_until = 0

    def reopen(self) -> None:
        self.open(STEPS[1] if self.is_worked_for else STEPS[0])
        self.is_reopened = True

    def set_by(self, days_of_practice: int) -> None:
        """For longer each time, since the class may not come to it for months."""
        self.times_set_by += 1
        self.set_by_until = days_of_practice + min(2 + 2 * self.times_set_by, _LONGEST_SET_BY)

    def presume(self, day: date) -> None:
        """Take it as known until a check says otherwise."""
        if not self.is_passed:
            self.state, self.marks, self.passed_on = SkillState.PASSED, "", day
            self.is_worked_for, self.marks_since_passed = False, 0

    def _check(self, day: date, facts_met: float) -> None:
        self.marks_since_passed += day != self.passed_on
        is_tried = self.is_worked_for or len(self.marks) > _TO_DOUBT_WORK[1]
        if self._has_missed(*(_TO_DOUBT_WORK if is_tried else _TO_DOUBT_PLACING)):
            self.reopen()
            return
        has_lasted = self.marks_since_passed >= _LATER_MARKS_TO_MASTER
        if has_lasted and facts_met >= 0.8 and self._clears(*_TO_MASTER):
            self.mastered_on, self.is_worked_for = self.mastered_on or day, True

    def _clears(self, right: int, out_of: int, flawless: int) -> bool:
        if MISS not in self.marks:
            return len(self.marks) >= flawless
        return self.marks[-out_of:].count(RIGHT) >= right

    def _has_missed(self, misses: int, out_of: int) -> bool:
        return self.marks[-out_of:].count(MISS) >= misses
