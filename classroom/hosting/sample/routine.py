"""The sample class's weeks of daily practice, with a few changes by its teacher."""

from datetime import date, datetime, time, timedelta
from random import Random
from typing import Any

from django.utils import timezone

from classroom.activities.checks.content import form_for
from classroom.activities.checks.models import Aim
from classroom.learning import storing
from classroom.learning.models import Change
from classroom.people.models import Class, Student
from classroom.practice.models import PracticePlan

from .practice import practice_on
from .pupil import Pupil, smaller_from_larger

# A short day, so that the demo starts soon and a visitor reaches the end of one.
_MINUTES, _DAYS_A_WEEK = 4, 3
# The first skill that each has not learned, from the weakest to the strongest.
_SKILLS = ("within-20", "times-2-5-10", "times-3-4", "times-6-9", "division", "larger-products")
_WEEKDAYS = (0, 2, 3)
_ABSENCE = 0.1
_WRONG_RULE = {"wrong_rules": {"within-100": smaller_from_larger}, "holes": ["within-100"]}
_TRAITS: dict[str, dict[str, Any]] = {
    "Ben": _WRONG_RULE,
    "Sam": _WRONG_RULE,
    "Malik": {"holes": ["tens-ones"], "learns": 0.3},
    "Eli": {"learns": 0.3, "pace": 1.5},
    "Gus": {"learns": 0.1},
    "Quinn": {"learns": 0.1},
}
_CHANGES = {
    "Eli": (Change.Kind.UNTIMED, ""),
    "Jada": (Change.Kind.CAP, "like-fractions"),
    "Kai": (Change.Kind.PIN, "within-100"),
}
_CHANGED_AFTER = timedelta(weeks=2)
_WATCHED = "Gus"  # who is checked every week, against a goal


def practice_since(first_day: date, school_class: Class, abilities: dict[Student, float]) -> None:
    """`abilities` run from 0 to 1. The first child has today's practice, and a lesson, to come."""
    PracticePlan.objects.create(
        school_class=school_class, minutes=_MINUTES, days_a_week=_DAYS_A_WEEK, started_on=first_day
    )
    earlier_today = timezone.localtime(timezone=school_class.zone) - timedelta(hours=1)
    today, changed_on = earlier_today.date(), first_day + _CHANGED_AFTER
    calendar = [first_day + timedelta(offset) for offset in range(1, (today - first_day).days)]
    for number, (student, ability) in enumerate(abilities.items()):
        name = student.given_name
        rng = Random(name)
        pupil = Pupil(_SKILLS[round(ability * (len(_SKILLS) - 1))], rng, **_TRAITS.get(name, {}))
        dates = [first_day]
        dates += [day for day in calendar if day.weekday() in _WEEKDAYS and rng.random() > _ABSENCE]
        for week in range(0, (today - first_day).days, 7):
            begins = first_day + timedelta(week)
            if not week or name == _WATCHED:
                _check_on_paper(student, pupil, begins)
            if begins == changed_on and (change := _CHANGES.get(name)):
                _change(student, *change, changed_on)
            practice_on(student, pupil, [day for day in dates if 0 <= (day - begins).days < 7])
        if name == _WATCHED:
            _watch(student, first_day, changed_on)
        if number == 0:
            _change(student, Change.Kind.MOVE, "equal-fractions", max(dates) + timedelta(days=1))
        if number % 3 == 1:
            practice_on(student, pupil, [today], earlier_today.time())


def _change(student: Student, kind: str, skill: str, day: date) -> None:
    made_at = min(datetime.combine(day, time(8), student.school_class.zone), timezone.now())
    student.practice_changes.create(kind=kind, skill=skill, date=day, made_at=made_at)
    storing.rebuild(student)


def _check_on_paper(student: Student, pupil: Pupil, day: date) -> None:
    grade = student.school_class.grade or 0
    right = sum(pupil.rng.random() < pupil.chance(problem) for problem in form_for(grade, day))
    student.checks.create(grade=grade, date=day, right=right)


def _watch(student: Student, first_day: date, changed_on: date) -> None:
    first = student.checks.all()[0]
    by = first_day + timedelta(weeks=12)
    Aim.objects.create(student=student, grade=first.grade, right=20, set_on=first_day, by=by)
    student.notes.create(date=changed_on, text="Small group three times a week")
