"""An assignment's plain link. tests/browser/test_oidc.py follows it to the table."""

import time

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments import opening
from tests.cast import client_for
from tests.classroom.assignments.making import make_assignment
from tests.reading import mentions


def link_to(assignment):
    return reverse("assignments:link", args=[assignment.pk])


def with_badge(client, student):
    return client.post("/badge/", {"badge": student.badge})


def with_pictures(client, student):
    client.post("/join/", {"code": student.school_class.code})
    return client.post(f"/sign-in/{student.pk}/", {"picture": student.pictures.split()})


@pytest.mark.parametrize("sign_in", [with_badge, with_pictures])
def test_it_waits_for_one_sign_in(client, student, classmate, sign_in):
    link = link_to(make_assignment(student.school_class))
    door = client.get(link, follow=True).text
    assert "Type your class code" in door
    assert not mentions(door, "Ada")
    assert sign_in(client, student).url == link
    client.post("/sign-out/")
    assert sign_in(client, classmate).url == "/"


def test_an_abandoned_link_is_forgotten(client, student, monkeypatch):
    client.get(link_to(make_assignment(student.school_class)))
    later = time.time() + 16 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert with_badge(client, student).url == "/"


def test_it_starts_or_resumes_and_leaves_a_choice_of_partner_to_the_child(student, school_class):
    client, alone = client_for(student), make_assignment(school_class, opponents="computer")
    assert client.get(link_to(alone)).context["at_once"]
    table = opening.start(alone, student)
    assert client.get(link_to(alone)).url == table.get_absolute_url()
    together = client.get(link_to(make_assignment(school_class, opponents="choice")))
    assert not together.context["at_once"]
    assert "Play together" in together.text


def test_what_a_child_cannot_play_leads_home(student, outsider, school_class):
    closed = make_assignment(school_class, closed_at=timezone.now())
    for child, assignment in (student, closed), (outsider, make_assignment(school_class)):
        page = client_for(child).get(link_to(assignment), follow=True)
        assert page.resolver_match.url_name == "home"
        assert "That game is not open now." in page.text
