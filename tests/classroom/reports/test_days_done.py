"""Daily practice as a grade."""

from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.assignments.models import Assignment
from classroom.hosting.sample.practice import practice_on
from classroom.hosting.sample.pupil import Pupil
from classroom.people import enrollment
from classroom.people.models import Student
from games.tables.models import Seat
from tests.cast import client_for, make_class, make_student
from tests.classroom.assignments.making import make_assignment, record_game
from tests.classroom.practice.days import answer_on, put_at, weeks_ago
from tests.classroom.practice.making import turn_on
from tests.classroom.reports.making import csv_rows, get
from tests.reading import words


@pytest.fixture
def start(school_class, student, classmate):
    """Practice began three weeks ago, at two days a week."""
    day = weeks_ago(school_class, 3)
    turn_on(school_class, started_on=day, minutes=3, days_a_week=2)
    Student.objects.update(joined_at=None)
    return day


def practice(student, skill, start, days, **how):
    put_at(student, skill, start)
    for offset in range(days):
        answer_on(student, start + timedelta(offset), **how)


def test_an_easier_skill_costs_no_grade_anywhere(teacher, school_class, student, classmate, start):
    record_game(make_assignment(school_class, games_required=1), student, 90)
    practice(student, "within-10", start, 1)
    practice(classmate, "signed-sums", start, 1)
    rows = get(teacher, "reports:gradebook", school_class).context["book"].rows
    assert [(row.practice.percent, row.average) for row in rows] == [(50, 90), (50, None)]

    def export(kind, **query):
        return csv_rows(get(teacher, "reports:export", school_class, format=kind, **query).content)

    heading, *children = export("gradebook-csv")
    assert heading[3] == "Daily practice"
    assert [(row[3], *row[-2:]) for row in children] == [("50", "1", "2")] * 2
    assert [row[-1] for row in export("canvas", column="practice")] == [
        "Daily practice",
        "100",
        "50",
        "50",
    ]
    Student.objects.filter(pk=student.pk).update(login="one")
    assert export("moodle")[1] == ["one", "90", "50"]
    assert "Daily practice" not in export("canvas", assignment=Assignment.objects.get().pk)[0]
    listed = client_for(teacher).get(reverse("admin:reports_dailypractice_changelist"))
    assert words(listed).count(f"{school_class.name} 1 2 50") == 2


def test_an_assignment_called_daily_practice_keeps_its_column(teacher, school_class, start):
    make_assignment(school_class, title="Daily practice")
    heading = csv_rows(
        get(teacher, "reports:export", school_class, format="canvas", with_blanks=1).content
    )[0]
    assert heading[-2:] == ["Daily practice", "Daily practice (days)"]


def test_practice_games_enter_no_grade(teacher, school_class, student, start):
    record_game(make_assignment(school_class, games_required=2), student, 90)
    put_at(student, "within-20", start)
    practice_on(student, Pupil("within-20", Random(1)), [start])
    assert Seat.objects.filter(player=student.pk, score__isnull=False).count() > 1
    row = get(teacher, "reports:gradebook", school_class).context["book"].rows[0]
    assert (row.cells[0].standing.score, row.cells[0].standing.games_played) == (90, 1)


def test_a_childs_page_has_their_days_in_an_earlier_class(teacher, school_class, student, start):
    practice(student, "division", start, 3)
    enrollment.move(student, make_class(teacher, "Room 2"))
    assert "Days done in Room 1 3 days" in words(get(teacher, "reports:student", student))


def test_queries_grow_with_neither_children_nor_days(teacher, school_class, student, start):
    client = client_for(teacher)
    urls = [
        *(
            reverse(f"reports:{name}", args=[school_class.pk])
            for name in ("class", "standards", "gradebook")
        ),
        reverse("reports:student", args=[student.pk]),
        reverse("live_class:board", args=[school_class.pk]),
        reverse("admin:reports_dailypractice_changelist"),
    ]

    def count(url):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    practice(student, "division", start, 1)
    before = [min(count(url), count(url)) for url in urls]
    for number in range(3):
        practice(make_student(school_class, f"Child {number}"), "decimals", start, 9, right=3)
        answer_on(student, start + timedelta(number + 1))
    assert [count(url) for url in urls] == before
