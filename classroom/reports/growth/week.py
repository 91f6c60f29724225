"""A class's week of practice, and where each child is against their grade."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from classroom.learning.memory import FactState
from classroom.learning.models import Day
from classroom.learning.progress import STEP_NAMES, Progress, progress_of
from classroom.people.models import Student
from classroom.practice import weeks
from classroom.practice.models import PracticePlan
from games.engine.skills import Fact

from ..gradebook import roster

_DAY = timedelta(days=1)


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
    goal: int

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
        school_class = plan.school_class
        this_week = weeks.catch_up(school_class)
        assert this_week
        recorded = school_class.practice_weeks
        week = recorded.filter(last_day__gte=day or this_week.first_day).first() or this_week
        self.first_day = week.first_day
        self.earlier = week.first_day - _DAY if week.first_day > plan.started_on else None
        self.later = week.last_day + _DAY if week.is_over else None

        students = roster(school_class)
        progress = progress_of(students)
        days: dict[int, dict[date, Day]] = defaultdict(dict)
        for row in school_class.practice_days.filter(date__range=(week.first_day, week.last_day)):
            days[row.student_id][row.date] = row
        used = {day for own in days.values() for day in own}
        self.dates = [day for day in week.dates if day.weekday() in week.school_days or day in used]
        goals = dict(week.goals.values_list("student", "days"))
        self.children = [
            Child(
                student,
                progress[student.pk],
                plan.grade,
                [(day, days[student.pk].get(day)) for day in self.dates],
                goals.get(student.pk, 0) if week.is_over else week.days_a_week,
            )
            for student in students
        ]
        self.absent = [child.student for child in self.children if not child.has_practiced]
        self.practiced = len(self.children) - len(self.absent)
        self.met_goal = sum(child.days_done >= child.goal for child in self.children)
        ahead = [child.grades_ahead for child in self.children if child.grades_ahead is not None]
        self.placed, self.at_grade = len(ahead), sum(grades >= 0 for grades in ahead)
        self.stalled = [child for child in self.children if child.progress.is_stalled]
