"""Every page that a child can be on follows the class. A new route is tested by being listed."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from classroom.assignments import opening
from classroom.people import calls
from classroom.people.backend import Backend
from classroom.people.models import Class, Student
from games import live
from games.live.feeds import topics_in
from games.tables import play
from tests.cast import client_for
from tests.classroom.assignments.making import make_assignment
from tests.routes import Route, routes
from tests.world import World

HTMX = {"HX-Request": "true"}
A_MOVE = {"seat": 0, "count": 0, "kind": "hint"}


class Screen:
    """An open page, which like live.js asks again only when its topics have moved on."""

    def __init__(self, client, html):
        regions = re.findall(r'data-live-stream="[^?"]*\?([^"]*)" data-live-url="([^"]*)"', html)
        assert len(regions) == 1, "a page has one live region"
        [(token, self.url)] = regions
        self.client, self.topics = client, topics_in(token)
        self.shown = int(re.search(r'data-revision="(\d+)"', html)[1])

    def news(self):
        """Where the page is sent, or else what it is given to show."""
        if live.revision(self.topics) <= self.shown:
            return ""
        since = f"{'&' if '?' in self.url else '?'}since={self.shown}"
        response = self.client.get(self.url + since, headers=HTMX)
        return response.get("HX-Redirect") or response.text


def pages(world):
    """Each whole page that the child is shown, except those on the way in."""
    for route in [*routes(world), Route("tables:table", ("student",), [0])]:
        if "student" in route.admits:
            for method in ("GET", "POST"):
                route.query.pop("since", None)
                html = route.send(world, "student", method).content.decode(errors="replace")
                if "<main" in html and not re.search(r'<body class="[^"]*\bdoor\b', html):
                    yield route, method


def pause(world):
    world.clients["owner"].post(reverse("live_class:pause", args=[world.school_class.pk]))
    return lambda news: "Games are paused" in news


def call(world):
    table = opening.start(make_assignment(world.school_class), world.student)
    calls.call([world.student.pk], table.pk)
    world.school_class.touch()
    return lambda news: news == table.get_absolute_url()


def sign_out(world):
    world.school_class.sign_everyone_out()
    return lambda news: news == "/"


@pytest.mark.slow
def test_every_page_follows_a_pause_a_call_and_a_sign_out(db):
    world = World()
    found, deaf = list(pages(world)), []
    for route, method in found:
        for word in (pause, call, sign_out):
            with transaction.atomic():
                client = world.clients["student"] = client_for(world.student)
                calls.cancel(Student.objects.all())  # Signing in called them to the running talk.
                screen = Screen(client, route.send(world, "student", method).text)
                followed = word(world)
                if not followed(screen.news()):
                    deaf.append(f"{method} {route.name} ignores a {word.__name__}")
                transaction.set_rollback(True)
    assert not deaf, "\n".join(deaf)
    names = {route.name for route, _method in found}
    assert {"tables:replay", "reports:progress", "assignments:free-play", "tables:help"} <= names


def test_a_page_opened_during_a_call_or_a_pause_follows_it(student, school_class):
    client, rules = client_for(student), reverse("tables:help", args=["quad"])
    table = opening.start(make_assignment(school_class), student)
    calls.call([student.pk], table.pk)
    Class.objects.update(paused=True)
    school_class.touch()

    assert client.get(reverse("reports:progress")).url == table.get_absolute_url()
    html = client.get(rules).text
    assert "Games are paused" in html
    assert Screen(client, html).news() == table.get_absolute_url()


@pytest.mark.parametrize("request_kind", ["refresh", "move"])
def test_a_pause_that_lands_during_a_request_shows(student, teacher, monkeypatch, request_kind):
    table = opening.start(make_assignment(student.school_class), student)
    client, url = client_for(student), table.get_absolute_url()
    screen = Screen(client, client.get(url).text)
    read_user = Backend.get_user

    def read_and_then_pause(backend, user_id):
        user = read_user(backend, user_id)
        Class.objects.update(paused=True)
        student.school_class.touch()
        return user

    with monkeypatch.context() as patch:
        patch.setattr(Backend, "get_user", read_and_then_pause)
        if request_kind == "move":
            reply = client.post(f"{url}move/", A_MOVE, headers=HTMX)
        else:
            reply = client.get(url, headers=HTMX)
    screen.shown = int(re.search(r'data-revision="(\d+)"', reply.text)[1])

    assert "Games are paused" in screen.news()


def test_a_move_made_during_a_call_is_saved_and_leads_to_the_call(student, school_class):
    here, there = (opening.start(make_assignment(school_class), student) for _ in range(2))
    calls.call([student.pk], there.pk)
    reply = client_for(student).post(f"{here.get_absolute_url()}move/", A_MOVE, headers=HTMX)
    assert reply["HX-Redirect"] == there.get_absolute_url()
    assert here.seats.get(number=0).move_count == 1


def test_home_drops_a_table_that_has_been_ended(student, school_class):
    table = opening.start(make_assignment(school_class), student)
    client = client_for(student)
    html = client.get("/home/").text
    assert "Keep playing" in html
    screen = Screen(client, html)

    play.end_table(table)

    news = screen.news()
    assert "To do" in news
    assert "Keep playing" not in news


def test_a_locked_child_gets_their_pictures_back_when_unlocked(student, school_class):
    client, url = Client(), reverse("people:secret", args=[student.pk])
    client.get(reverse("people:join", args=[school_class.code]))
    for _try in range(5):
        html = client.post(url, {"passphrase": "wrong"}).text
    screen = Screen(client, html)
    school_class.touch()
    assert "Too many tries" in screen.news()

    Student.objects.get(pk=student.pk).unlock()

    assert screen.news() == url
