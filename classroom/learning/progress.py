"""Where children are, for pages to read. A whole class takes as few queries as one child."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from statistics import fmean

from django.db import transaction
from django.utils.dateformat import format as format_date

from classroom.people.models import Student
from games import live
from games.engine.skills import SKILLS, Fact, Skill
from games.tables.locks import lock_row

from .choosing import weak_facts
from .course import FACTS, ORDER, rank
from .knowledge import Knowledge, Tally
from .memory import FactState
from .models import Change
from .place import Cause
from .summaries import knowledge_of

STEP_NAMES = {1: "easy", 2: "medium", 3: "hard"}

_STALLED_AFTER = 8  # days of practice
_THIN_BELOW = 3  # days of practice
_STUCK_TURNS, _STUCK_BELOW = 4, 0.4


class SkillState(StrEnum):
    AHEAD = auto()
    CURRENT = auto()
    PASSED = auto()  # by placement or by the teacher
    MASTERED = auto()  # in play, which nothing takes back


@dataclass(frozen=True)
class Progress:
    knowledge: Knowledge

    @property
    def skill(self) -> Skill | None:
        """None until the child is placed."""
        return SKILLS.get(self.knowledge.place.skill)

    @property
    def step(self) -> int:
        return self.knowledge.place.step

    @property
    def position(self) -> float:
        """In skills, to set against `course.skills_before(grade)`."""
        return self.knowledge.place.position

    @property
    def skills(self) -> dict[str, SkillState]:
        place = self.knowledge.place

        def state(key: str) -> SkillState:
            if key in place.mastered:
                return SkillState.MASTERED
            if key == place.skill:
                return SkillState.CURRENT
            return SkillState.PASSED if rank(key) < place.position else SkillState.AHEAD

        return {key: state(key) for key in ORDER}

    @property
    def facts(self) -> dict[Fact, FactState]:
        return {fact: self.knowledge.state_of(str(fact)) for fact in FACTS}

    @property
    def weak_facts(self) -> list[Fact]:
        return weak_facts(self.knowledge)

    @property
    def is_thin(self) -> bool:
        return self.knowledge.days < _THIN_BELOW

    @property
    def days_without_gain(self) -> int:
        """Days of practice since the child was last further on than ever."""
        return self.knowledge.days - self.knowledge.furthest_day

    @property
    def is_stalled(self) -> bool:
        place = self.knowledge.place
        finished = place.is_held and place.skill in place.mastered
        return bool(place.skill) and not finished and self.days_without_gain >= _STALLED_AFTER

    def on(self, day: date) -> Tally | None:
        """The child's latest day of practice, if it is this one. Earlier ones are `Day` rows."""
        today = self.knowledge.today
        return today if today and today.day == day else None

    def is_stuck_on(self, day: date) -> bool:
        """Whether the last few turns or answers of an unfinished day went badly."""
        today = self.on(day)
        if today is None or today.done or not today.answers + today.games:
            return False
        turns = today.last_turns
        failing = len(turns) >= _STUCK_TURNS and fmean(turns) < _STUCK_BELOW
        return failing or self.knowledge.is_guessing

    @property
    def why(self) -> str:
        """One sentence for the teacher."""
        place, arrival = self.knowledge.place, self.knowledge.place.arrival
        if self.skill is None or arrival is None:
            return "Not placed yet: the next practice begins with a few questions."
        here = f"{self.skill.name} ({STEP_NAMES[self.step]} step)"
        day = format_date(arrival.day, "M j")
        turns = f"{arrival.share:.0%} of the work in {arrival.count} turns"
        came = {
            Cause.PLACED: f"Placed at {here} on {day}, from {arrival.count} questions",
            Cause.ROSE: f"Moved up to {here} on {day}, with {turns} right at the first try",
            Cause.FELL: f"Moved back to {here} on {day}, with only {turns} right unaided",
            Cause.TEACHER: f"Put at {here} by a teacher on {day}",
        }[arrival.cause]
        if place.pinned or place.skill == place.cap:
            return f"{came}, and {'pinned to' if place.pinned else 'capped at'} this skill."
        if len(place.recent) >= _STUCK_TURNS:
            return f"{came}; the last {len(place.recent)} turns stand at {fmean(place.recent):.0%}."
        return f"{came}."


def progress_of(students: Iterable[Student]) -> dict[int, Progress]:
    """By the child's id. It also brings their `Day` rows up to date, so call it before those."""
    known = knowledge_of([student.pk for student in students])
    return {child: Progress(knowledge) for child, knowledge in known.items()}


def progress(student: Student) -> Progress:
    return progress_of([student])[student.pk]


@transaction.atomic
def change(students: Sequence[Student], kind: str, skill: str = "", step: int = 1) -> None:
    """Pin, cap or move these children, and so on. It holds from their next game."""
    for student in sorted(students, key=lambda student: student.pk):
        lock_row(student)
    Change.objects.bulk_create(
        Change(student=student, kind=kind, skill=skill, step=step, date=student.school_class.today)
        for student in students
    )
    live.touch(*{student.school_class.activity_topic for student in students})
