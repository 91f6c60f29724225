"""Who has practiced, today and this week."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date

from classroom.activities.live_class.practicing import Practicing, practice_today
from classroom.learning.models import Day
from classroom.people.models import Class, Student
from classroom.practice.models import PracticePlan, dates_from


@dataclass(frozen=True)
class Line:
    student: Student
    today: Practicing
    week: list[tuple[date, str]]  # each day so far, as "done", "begun" or ""


@dataclass(frozen=True)
class Roll:
    lines: list[Line]

    @property
    def counts(self) -> dict[str, int]:
        return dict(Counter(str(line.today.state.label) for line in self.lines).most_common())

    @property
    def in_trouble(self) -> list[Line]:
        return [line for line in self.lines if line.today.trouble or line.student.is_locked]


def roll_of(school_class: Class) -> Roll | None:
    """None unless daily practice is on."""
    plan = PracticePlan.objects.filter(school_class=school_class, is_on=True).first()
    if plan is None:
        return None
    students, today = school_class.students.by_short_name(), school_class.today
    week = dates_from(plan.week_start(today), today)
    marks: dict[int, dict[date, str]] = defaultdict(dict)
    days = Day.objects.filter(student__in=students, date__gte=week[0])
    for child, day, is_done in days.values_list("student", "date", "is_done"):
        marks[child][day] = "done" if is_done else "begun"
    worked = {day for own in marks.values() for day in own}
    shown = [day for day in week if day.weekday() in plan.school_days or day in worked]
    now = practice_today(school_class, students)
    return Roll(
        [
            Line(child, now[child.pk], [(day, marks[child.pk].get(day, "")) for day in shown])
            for child in students
            if child.pk in now
        ]
    )
