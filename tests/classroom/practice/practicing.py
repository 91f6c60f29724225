"""A simulated child at the real pages, on a clock that their own answers move."""

import json
from contextlib import contextmanager
from datetime import datetime, timedelta
from unittest.mock import patch

from django.urls import reverse

from games.tables.models import GameSession
from tests.cast import client_for
from tests.games.tables.posting import HTMX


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
    """Answers the first card that is held, unless told otherwise."""

    def __init__(self, student, clock):
        self.student, self.clock = student, clock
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
    def table(self):
        return GameSession.objects.get(**self.page.resolver_match.kwargs)

    @property
    def day(self):
        return self.student.practice_days.last()

    @property
    def view(self):
        table = self.table
        return table.engine.view(table.position, table.seat_of(self.student.pk).number)

    def send(self, *moves, seconds=5, thought=2):
        """Each move is a card and its answer, which is None for "Not yet"."""
        table, timing = self.table, {"thought": 1000 * thought, "spent": 1000 * seconds}
        seat = table.seat_of(self.student.pk)
        batch = [
            {"kind": "problem", "card": card, "answer": answer, **timing}
            if answer
            else {"kind": "skip", "card": card, **timing}
            for card, answer in moves
        ]
        self.clock.wait(seconds * len(moves))
        data = {"seat": seat.number, "count": seat.move_count, "moves": json.dumps(batch)}
        self.reply = self.client.post(reverse("tables:move", args=[table.pk]), data, headers=HTMX)
        return self

    def play(self, cards=None, tries=lambda problem: [problem.answer], **timing):
        """So many cards, or else the rest of the hand. `tries` gives the answers to a problem."""
        view = self.view
        left = list(enumerate(view.hand))[len(view.plays) :][:cards]
        self.send(*((card, one) for card, problem in left for one in tries(problem)), **timing)
        assert self.reply.status_code == 200, self.reply.text
        return self

    def finish(self, **how):
        while self.at == "tables:table":
            self.play(**how).press()
        return self
