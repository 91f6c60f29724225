"""A substitute's day. tests/test_access.py checks that every other route is shut to them."""

import html
import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.models import Adjustment
from classroom.people.models import Class, Link
from games.tables.models import GameSession
from tests.cast import client_for, make_class, make_teacher, substitute_link
from tests.classroom.assignments.making import make_assignment
from tests.games.tables.posting import HTMX


def today(school_class):
    return timezone.localdate(timezone=school_class.zone)


def at(name, *rows):
    return reverse(f"live_class:{name}", args=[row.pk for row in rows])


@pytest.fixture
def link(school_class):
    return substitute_link(school_class)


@pytest.fixture
def substitute(client, link):
    client.post(link.get_absolute_url())
    return client


def seat(client, assignment, children, method="random"):
    plan = {"method": method, "present": [child.pk for child in children], "start": "on"}
    return client.post(at("seating", assignment), plan)


def test_they_run_the_class_and_every_link_leads_to_a_page_without_grades(
    substitute, teacher, school_class, student, classmate
):
    assignment = make_assignment(school_class, opponents="choice", games_required=2)
    Adjustment.objects.create(assignment=assignment, student=student, score=87)
    assert seat(substitute, assignment, [student, classmate], "similar").status_code == 422
    seat(substitute, assignment, [student, classmate])
    table = GameSession.objects.get()
    board = at("board", school_class)
    assert ">87<" in client_for(teacher).get(board).text

    to_visit, seen = {board}, set()
    while to_visit:
        seen.add(url := to_visit.pop())
        for headers in HTMX, {}:
            page = substitute.get(url, headers=headers, follow=True)
            assert not re.search(r">\s*87\b|>Score<|Similar scores", page.text), url
        assert page.resolver_match.namespace == "live_class", url
        links = re.findall(r'<a [^>]*href="(/[^"]*)"', page.text)
        to_visit |= set(map(html.unescape, links)) - seen
    assert at("seating", assignment) in seen

    substitute.post(at("pause", school_class))
    assert Class.objects.get().paused
    substitute.post(at("resume", school_class))
    substitute.post(reverse("live_class:hand-over", args=[table.pk, 0]))
    assert table.seats.get(number=0).stand_in
    for _press in range(2):
        assert substitute.post(at("end-table", table), headers=HTMX).url == board
    assert GameSession.objects.get().is_over
    assert (
        substitute.get(table.get_absolute_url(), follow=True).resolver_match.namespace != "tables"
    )


def test_it_opens_no_other_class_and_signs_the_teacher_out(link, teacher, school_class):
    device = client_for(teacher)
    assert "will be signed out" in device.get(link.get_absolute_url()).text
    device.post(link.get_absolute_url())
    assert device.get(at("board", make_class(teacher))).status_code == 404
    assert device.get(school_class.get_absolute_url()).url.startswith("/teach/sign-in/")


def test_a_child_who_takes_the_device_is_only_a_child(substitute, student):
    substitute.post("/badge/", {"badge": student.badge})
    assert substitute.post(at("pause", student.school_class)).status_code == 404


def test_it_works_on_its_day_by_the_classs_clock(client, teacher, school_class, monkeypatch):
    tomorrow = today(school_class) + timedelta(days=1)
    client_for(teacher).post(at("substitutes", school_class), {"day": tomorrow})
    link, board = Link.objects.get(), at("board", school_class)
    url = link.get_absolute_url()
    assert "This link works on" in client.post(url).text
    assert client.get(board).status_code == 302

    monkeypatch.setattr(timezone, "now", lambda: link.ends_at - timedelta(minutes=1))
    assert client.post(url, follow=True).resolver_match.url_name == "board"
    monkeypatch.setattr(timezone, "now", lambda: link.ends_at)
    assert (client.get(board).status_code, client.post(url).status_code) == (302, 404)


@pytest.mark.parametrize("days", [-1, 61])
def test_a_day_that_is_past_or_far_off_is_refused(teacher, school_class, days):
    day = today(school_class) + timedelta(days=days)
    page = client_for(teacher).post(at("substitutes", school_class), {"day": day})
    assert "Choose today, or one of the next 60 days." in page.text


@pytest.mark.parametrize("ending", ["revoke", "archive", "teacher stopped"])
def test_it_can_be_ended_while_it_is_open(substitute, link, teacher, school_class, ending):
    if ending == "revoke":
        client_for(teacher).post(reverse("people:revoke-link", args=[school_class.pk, link.pk]))
    elif ending == "teacher stopped":
        administrator = client_for(make_teacher("Head Teacher", is_administrator=True))
        page = reverse("admin:people_teacher_change", args=[teacher.pk])
        administrator.post(page, {"name": str(teacher)})
    else:
        school_class.archive()
    assert substitute.get(at("board", school_class), headers=HTMX)["HX-Redirect"]
    assert substitute.post(link.get_absolute_url()).status_code == 404
