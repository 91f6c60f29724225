from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.agenda import agenda, due_in_words
from classroom.people.models import Student
from tests.cast import client_for
from tests.classroom.assignments.making import make_assignment, record_game
from tests.games.tables.posting import HTMX


def home(student, **query):
    headers = HTMX if "since" in query else {}
    return client_for(student).get(reverse("assignments:home"), query, headers=headers)


def titles(tasks):
    return [task.assignment.title for task in tasks]


def test_to_do_is_what_the_child_owes_and_may_play_soonest_first(school_class, student):
    now = timezone.now()
    make_assignment(school_class, title="Whenever")
    make_assignment(school_class, title="Soon", due_at=now + timedelta(days=1))
    make_assignment(school_class, title="Mine", whole_class=False).students.add(student)
    make_assignment(school_class, title="Theirs", whole_class=False)
    make_assignment(school_class, title="Closed", closed_at=now)
    make_assignment(school_class, title="Later", opens_at=now + timedelta(days=1))
    make_assignment(school_class, title="Excused").adjustments.create(student=student, excused=True)
    record_game(make_assignment(school_class, title="Finished"), student, 90)
    found = agenda(student)
    assert (titles(found.to_do), titles(found.done)) == (["Soon", "Whenever", "Mine"], ["Finished"])


def test_an_open_game_takes_its_assignments_place_until_that_closes(assignment, student):
    record_game(assignment, student, 90)
    table = opening.start(assignment, student)
    page = home(student).text
    assert f'href="{table.get_absolute_url()}"' in page
    assert page.count("Games played: 1 of 2") == 1
    assignment.set_closed_at(timezone.now())
    assert "Keep playing" not in home(student).text


def test_an_unfinished_free_game_is_offered_but_is_not_work_to_do(school_class, student):
    seats = opening.seats_for([student.user], 2, "easy")
    opening.start_unassigned(school_class, "free", "quad", {}, seats)
    page = home(student).text
    assert "Keep playing Quad" in page
    assert "To do" not in page


def test_a_pause_hides_every_game(assignment, school_class, student):
    school_class.paused = True
    school_class.save()
    page = home(student).text
    assert "Games are paused" in page
    assert "Practice" not in page


def test_a_refresh_is_empty_until_something_changes(assignment, student):
    assert home(student, since=0).status_code == 204
    assignment.announce()
    assert home(student, since=0).text.strip().startswith("<div")


def test_a_called_child_is_sent_to_the_table(assignment, student):
    table = opening.start(assignment, student)
    Student.objects.filter(pk=student.pk).update(called_to=table)
    assignment.announce()
    assert home(student).url == table.get_absolute_url()
    assert home(student, since=0)["HX-Redirect"] == table.get_absolute_url()


def test_free_play_suggests_the_level_that_the_child_was_last_given(school_class, student):
    make_assignment(school_class, game="quad", preset="quad-big-targets")
    make_assignment(school_class, game="quad", preset="quad-fractions", whole_class=False)
    page = client_for(student).get(reverse("assignments:free-play", args=["quad"]))
    assert 'value="quad-big-targets" checked' in page.text


@pytest.mark.parametrize(
    ("day", "words"),
    [
        (9, "Past due"),
        (10, "Due today"),
        (11, "Due tomorrow"),
        (16, "Due Tuesday"),
        (17, "Due March 17"),
    ],
)
def test_the_due_day_is_told_on_the_classs_clock(monkeypatch, day, words):
    chicago = ZoneInfo("America/Chicago")
    evening_of_the_tenth = datetime(2027, 3, 11, 2, 0, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: evening_of_the_tenth)
    due_at = datetime(2027, 3, day, 23, 59, tzinfo=chicago).astimezone(UTC)
    assert due_in_words(due_at, chicago) == words
