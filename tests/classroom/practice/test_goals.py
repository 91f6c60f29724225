from datetime import date

import pytest
from django.utils import timezone

from classroom.practice.goals import DaysDone, days_done
from classroom.practice.progress import progress
from tests.classroom.practice.making import turn_on
from tests.classroom.practice.practicing import clock_at


def did(student, *days):
    for day in days:
        student.practice_days.create(date=date(2026, 3, day), grade=3, minutes=10)
    progress(student)
    student.practice_days.update(is_done=True)


@pytest.fixture
def plan(school_class):
    with clock_at("2026-03-17T18:00Z"):  # a Tuesday, two weeks on
        yield turn_on(school_class, started_on=date(2026, 3, 2))


def test_a_week_in_which_nobody_practiced_asks_for_nothing(plan, student, classmate):
    did(student, 2, 3, 4, 16)
    assert days_done(plan, [student, classmate]) == {
        student.pk: DaysDone(4, goal=4 + 2),
        classmate.pk: DaysDone(0, goal=4 + 2),
    }


def test_a_newcomer_owes_no_earlier_days(plan, student, classmate):
    did(student, 2, 9)
    classmate.joined_at = timezone.now()
    assert days_done(plan, [classmate])[classmate.pk] == DaysDone(0, goal=1)


def test_extra_days_make_no_more_than_the_whole(plan, student):
    did(student, 2, 3, 4, 5, 6, 7)
    assert days_done(plan, [student], last=date(2026, 3, 8))[student.pk].percent == 100
