"""The sample class's weeks of daily practice, with a few changes by its teacher."""

from datetime import date, datetime, time, timedelta
from random import Random

from django.utils import timezone

from classroom.learning.course import rank
from classroom.learning.models import Change
from classroom.people.models import Class, Student
from classroom.practice.models import PracticePlan

from .practice import practice_on
from .pupil import Pupil

# A short day, so that the demo starts soon and a visitor reaches the end of one.
_GRADE, _MINUTES, _DAYS_A_WEEK = 3, 4, 3
_WEAKEST, _STRONGEST = rank("within-20"), rank("larger-products")
_WEEKDAYS = (0, 2, 3)
_ABSENCE = 0.1
_SLOW_LEARNERS = ("Eli", "Gus", "Quinn")
_CHANGES = {
    "Eli": (Change.Kind.UNTIMED, ""),
    "Jada": (Change.Kind.CAP, "like-fractions"),
    "Kai": (Change.Kind.PIN, "within-100"),
    "Ana": (Change.Kind.MOVE, "larger-products"),
}
_CHANGED_AFTER = timedelta(days=15)


def practice_since(first_day: date, school_class: Class, abilities: dict[Student, float]) -> None:
    """`abilities` run from 0 to 1. The first child has today's practice still to do."""
    PracticePlan.objects.create(
        school_class=school_class,
        grade=_GRADE,
        minutes=_MINUTES,
        days_a_week=_DAYS_A_WEEK,
        started_on=first_day,
    )
    earlier_today = timezone.localtime(timezone=school_class.zone) - timedelta(hours=1)
    today, changed_on = earlier_today.date(), first_day + _CHANGED_AFTER
    calendar = [first_day + timedelta(offset) for offset in range(1, (today - first_day).days)]
    for number, (student, ability) in enumerate(abilities.items()):
        rng = Random(student.given_name)
        pupil = Pupil(round(_WEAKEST + ability * (_STRONGEST - _WEAKEST)), rng)
        pupil.learns *= 0 if student.given_name in _SLOW_LEARNERS else 3
        dates = [first_day]
        dates += [day for day in calendar if day.weekday() in _WEEKDAYS and rng.random() > _ABSENCE]
        if change := _CHANGES.get(student.given_name):
            practice_on(student, pupil, [day for day in dates if day < changed_on])
            _change(student, *change, changed_on)
            dates = [day for day in dates if day >= changed_on]
        practice_on(student, pupil, dates)
        if number % 3 == 1:
            practice_on(student, pupil, [today], earlier_today.time())


def _change(student: Student, kind: str, skill: str, day: date) -> None:
    made_at = datetime.combine(day, time(8), student.school_class.zone)
    student.practice_changes.create(kind=kind, skill=skill, date=day, made_at=made_at)
