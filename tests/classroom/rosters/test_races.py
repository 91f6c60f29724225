"""Imports that overlap, each on a database connection of its own."""

import pytest
from django.db import connection

from classroom.people import enrollment
from classroom.people.models import Student
from classroom.rosters import applying
from classroom.rosters.plan import Plan
from classroom.rosters.reading.roster import ListedChild, Roster
from games.live import slow_views
from tests.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def plan_for(teacher, school_class, count):
    roster = Roster([ListedChild(f"Child {number}") for number in range(count)])
    return Plan(teacher, roster, school_class)


@pytest.mark.parametrize("count", [2, 130])
def test_two_at_once_import_each_child_once(teacher, school_class, count):
    plans = [plan_for(teacher, school_class, count) for _ in range(2)]
    at_once(lambda plan: applying.apply(plan, {}), plans)
    names = Student.objects.values_list("user__display_name", flat=True)
    assert sorted(names) == sorted(f"Child {number}" for number in range(count))


def test_a_long_import_lets_others_write_between_its_parts(teacher, school_class, monkeypatch):
    pauses = []

    def add_one_by_hand(seconds):
        pauses.append(connection.in_atomic_block)
        if len(pauses) == 1:
            enrollment.enroll(school_class, [Student(given_name="Child 99")])

    monkeypatch.setattr(slow_views.time, "sleep", add_one_by_hand)
    applying.apply(plan_for(teacher, school_class, 100), {})
    assert school_class.students.count() == 100
    assert pauses == [False] * 5
