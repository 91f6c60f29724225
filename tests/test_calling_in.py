"""However a teacher stops a child's play, the answers that the page holds are taken first."""

import json
from types import SimpleNamespace

import pytest
from django.urls import reverse

from classroom.years import handing_over
from classroom.years.models import Handover
from games import live
from games.engine.storage import to_data
from games.tables.models import Answer
from games.tables.options import complete_options
from tests.cast import client_for, make_class
from tests.classroom.assignments.making import make_assignment, seat_together
from tests.classroom.rosters.desk import Desk
from tests.forms import OpenForm
from tests.playing import choose_move


@pytest.fixture
def assignment(school_class):
    return make_assignment(school_class, game="war", options=complete_options("war", {}))


@pytest.fixture(autouse=True)
def page_holding_an_answer(assignment, student, monkeypatch):
    """It sends while the server waits, if it has had news. Chromium's does so in tests/browser."""
    page, table = client_for(student), seat_together(assignment, student)
    topics = [table.seating[0].topic]
    shown = live.revision(topics)
    form = {"seat": 0, "count": 0, "moves": json.dumps([to_data(choose_move(table, 0))])}

    def send(_seconds):
        if live.revision(topics) > shown:
            page.post(reverse("tables:move", args=[table.pk]), form)

    monkeypatch.setattr("games.tables.presence.time", SimpleNamespace(sleep=send))


@pytest.mark.parametrize(
    ("button", "subject"),
    [
        ("assignments:close", "assignment"),
        ("live_class:pause", "school_class"),
        ("live_class:sign-out", "school_class"),
        ("people:archive", "school_class"),
        ("people:reset-sign-in", "student"),
        ("people:move", "student"),
    ],
)
def test_a_button(teacher, button, subject, request):
    url = reverse(button, args=[request.getfixturevalue(subject).pk])
    client_for(teacher).post(url, {"school_class": make_class(teacher, "Room 9").pk})
    assert Answer.objects.count() == 1


def test_a_new_year(teacher, school_class):
    OpenForm(client_for(teacher), "/teach/new-year/").send(
        **{f"class-{school_class.pk}": "leaving"}
    )
    assert Answer.objects.count() == 1


def test_a_hand_over(teacher, other_teacher, school_class, student):
    handing_over.offer_children(school_class, [student], teacher, other_teacher)
    url = reverse("years:accept", args=[Handover.objects.get().pk])
    client_for(other_teacher).post(url, {"name": "Room 9"})
    assert Answer.objects.count() == 1


def test_a_list_that_marks_a_leaver(teacher, school_class, student, classmate):
    Desk(teacher, school_class).load(classmate.name, leaver=[student.pk])
    assert Answer.objects.count() == 1


def test_a_list_that_moves_a_child(teacher, student):
    Desk(teacher, make_class(teacher, "Room 9")).load(student.name, {student.name: "move them"})
    assert Answer.objects.count() == 1


def test_a_merge(teacher, student, classmate):
    client_for(teacher).post(reverse("rosters:merge", args=[classmate.pk]), {"other": student.pk})
    assert Answer.objects.get().seat.player == classmate.user
