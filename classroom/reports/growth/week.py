"""A class's week of practice, and where each child is against their grade."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from classroom.people.models import Student
from classroom.practice.memory import FactState
from classroom.practice.models import Day, PracticePlan, monday_of, today_in
from classroom.practice.progress import STEP_NAMES, Progress, progress_of
from games.engine.skills import Fact

from ..gradebook import roster

_SCHOOL_DAYS = 5


def missed_facts(progress: Progress) -> list[Fact]:
    """The weak facts that are worth a grown-up's time, the weakest first. One miss is a slip."""
    memories = ((fact, progress.knowledge.facts[str(fact)]) for fact in progress.weak_facts)
    return [fact for fact, memory in memories if memory.asked - memory.right > 1]


@dataclass(frozen=True)
class Child:
    student: Student
    progress: Progress
    grade: int
    # Each date of the week, with its practice if there was any.
    days: list[tuple[date, Day | None]]

    @property
    def has_practiced(self) -> bool:
        return any(day for _date, day in self.days)

    @property
    def days_done(self) -> int:
        return sum(day.is_done for _date, day in self.days if day)

    @property
    def step(self) -> str:
        return STEP_NAMES[self.progress.step]

    @property
    def grades_ahead(self) -> int | None:
        """How far the grade that teaches their skill is from their own. None until placed."""
        return self.progress.skill.grade - self.grade if self.progress.skill else None

    @cached_property
    def missed_facts(self) -> list[Fact]:
        return missed_facts(self.progress)

    @property
    def facts_fluent(self) -> int:
        return sum(state is FactState.FLUENT for state in self.progress.facts.values())


class Week:
    def __init__(self, plan: PracticePlan, day: date | None = None) -> None:
        """The week with this day in it, or the nearest that the plan has run in."""
        today = today_in(plan.school_class)
        self.monday = monday_of(min(max(day or today, plan.started_on), today))
        week = timedelta(weeks=1)
        self.earlier = self.monday - week if self.monday > plan.started_on else None
        self.later = self.monday + week if self.monday + week <= today else None

        students = roster(plan.school_class)
        progress = progress_of(students)
        days: dict[int, dict[date, Day]] = defaultdict(dict)
        for each in Day.objects.filter(
            student__in=students, date__gte=self.monday, date__lt=self.monday + week
        ):
            days[each.student_id][each.date] = each
        used = {each for own in days.values() for each in own}
        self.dates = [
            each
            for each in (self.monday + timedelta(offset) for offset in range(week.days))
            if each.weekday() < max(_SCHOOL_DAYS, plan.days_a_week) or each in used
        ]
        self.children = [
            Child(
                student,
                progress[student.pk],
                plan.grade,
                [(each, days[student.pk].get(each)) for each in self.dates],
            )
            for student in students
        ]
        self.absent = [child.student for child in self.children if not child.has_practiced]
        self.practiced = len(self.children) - len(self.absent)
        self.met_goal = sum(child.days_done >= plan.days_a_week for child in self.children)
        ahead = [child.grades_ahead for child in self.children if child.grades_ahead is not None]
        self.placed, self.at_grade = len(ahead), sum(each >= 0 for each in ahead)
        self.stalled = [child for child in self.children if child.progress.is_stalled]
