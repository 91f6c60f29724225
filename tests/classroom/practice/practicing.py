"""A simulated child at the real pages, on a clock that their own answers move."""

import re
from contextlib import contextmanager
from datetime import datetime, timedelta
from unittest.mock import patch

from django.urls import reverse

from classroom.learning.choosing import Ask
from classroom.learning.models import Question
from games.tables.models import GameSession
from tests.cast import client_for
from tests.games.tables.posting import HTMX, post_move


class Clock:
    """Stands in for the `datetime` that Django asks for the time."""

    def __init__(self, at):
        self.at = at

    def now(self, tz=None):
        return self.at.astimezone(tz)

    def __instancecheck__(self, value):
        return isinstance(value, datetime)

    def wait(self, seconds=0, **more):
        self.at += timedelta(seconds=seconds, **more)


@contextmanager
def clock_at(text):
    clock = Clock(datetime.fromisoformat(text))
    with patch("django.utils.timezone.datetime", clock):
        yield clock


class Practicer:
    def __init__(self, student, pupil, clock, *, watches_computer=0):
        self.student, self.pupil, self.clock = student, pupil, clock
        self.watches_computer = watches_computer  # seconds, at each of its turns
        self.sign_in()

    def sign_in(self):
        """On another device."""
        self.client = client_for(self.student)

    def press(self, query=""):
        self.page = self.client.post(reverse("practice:go") + query, follow=True)
        return self

    @property
    def at(self):
        return self.page.resolver_match.view_name

    @property
    def question(self):
        return Question.objects.get(**self.page.resolver_match.kwargs)

    @property
    def table(self):
        return GameSession.objects.get(**self.page.resolver_match.kwargs)

    def enter(self, answer, seconds=3):
        self.clock.wait(seconds)
        data = {"skip": 1} if answer is None else {"answer": str(answer)}
        self.page = self.client.post(self.page.wsgi_request.get_full_path(), data, follow=True)
        return self

    def reply(self):
        asked = self.question
        if asked.is_told:
            return self.enter(asked.expected)
        return self.enter(
            *self.pupil.reply(Ask(asked.skill, asked.text, asked.expected, asked.fact))
        )

    def move(self, table):
        table.reload()
        seat = next(each for each in table.seating if each.player_id == self.student.pk)
        move, seconds = self.pupil.move(
            table.engine, table.engine.view(table.position, seat.number)
        )
        self.clock.wait(seconds)
        response = post_move(self.client, table, move, seat=seat.number)
        assert response.status_code == 200
        table.reload()
        self.clock.wait(
            self.watches_computer * (table.seating[seat.number].turn_count - seat.turn_count)
        )
        return response

    def play(self):
        """The whole game, and then Next."""
        table = self.table
        while not table.is_over:
            last = self.move(table)
        self.clock.wait(1)
        onward = self.client.post(
            re.search(r'id="onward".*?hx-post="(.*?)"', last.text)[1], headers=HTMX
        )
        self.page = self.client.get(onward["HX-Redirect"])
        return self

    def warm_up(self):
        while self.at == "practice:question":
            self.reply()
        return self

    def finish(self):
        while self.warm_up().at == "tables:table":
            self.play()
        return self
