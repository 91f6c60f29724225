"""Days done against the class's goal: the only part of practice that is ever a grade."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from classroom.people.models import Student

from .models import Day, PracticePlan, monday_of, today_in
from .summaries import knowledge_of

_SCHOOL_DAYS = 5


@dataclass(frozen=True)
class DaysDone:
    done: int
    goal: int

    @property
    def percent(self) -> float | None:
        return min(100 * self.done / self.goal, 100) if self.goal else None


def days_done(
    plan: PracticePlan,
    students: Sequence[Student],
    first: date | None = None,
    last: date | None = None,
) -> dict[int, DaysDone]:
    """By the child's id, from when the plan began or the child joined, until today.

    A week asks for the plan's days, or for as many of its school days as lie in that time. A week
    in which nobody in the class practiced is taken for a holiday, unless it is this week.
    """
    school_class = plan.school_class
    today = today_in(school_class)
    first, last = max(first or date.min, plan.started_on), min(last or today, today)
    knowledge_of([student.pk for student in students])
    done = defaultdict(list)
    days = Day.objects.filter(date__range=(first, last))
    for child, day in days.done().filter(student__in=students).values_list("student", "date"):
        done[child].append(day)
    dates = days.filter(student__school_class=school_class).values_list("date", flat=True)
    weeks = set(map(monday_of, dates.distinct()))
    if plan.is_on and not school_class.archived_at:
        weeks.add(monday_of(today))

    def of(student: Student) -> DaysDone:
        joined = student.joined_at
        start = max(first, joined.astimezone(school_class.zone).date()) if joined else first
        open_days = Counter(
            monday
            for monday in weeks
            for offset in range(max(_SCHOOL_DAYS, plan.days_a_week))
            if start <= monday + timedelta(days=offset) <= last
        )
        goal = sum(min(count, plan.days_a_week) for count in open_days.values())
        return DaysDone(sum(day >= start for day in done[student.pk]), goal)

    return {student.pk: of(student) for student in students}
