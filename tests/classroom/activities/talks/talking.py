"""A number talk, as its teacher and children go through it."""

from django.urls import reverse

from games.engine.answers import solve
from games.engine.moves import Finish, GiveAnswer, TypeCalculation
from games.tables.models import GameSession
from tests import playing


def send(client, school_class, **fields):
    """The Quad deal 3 6 2 7 for 8, unless the fields say otherwise."""
    deal = {"game": "quad", "arithmetic": "add-subtract", "cards": "3 6 2 7", "target": 8}
    url = reverse("talks:start", args=[school_class.pk])
    return client.post(url, {"source": "typed", **deal, **fields})


def advance(client, school_class, stage, **fields):
    talk = school_class.talks.latest("pk")
    return client.post(reverse("talks:advance", args=[talk.pk, stage]), fields)


def end(client, school_class):
    return client.post(reverse("talks:end", args=[school_class.talks.latest("pk").pk]))


def talk_table(student):
    tables = GameSession.objects.filter(seats__player=student.pk, class_game__purpose="talk")
    return tables.latest("pk")


def answer(student, text):
    table = talk_table(student)
    playing.move(table, 0, TypeCalculation(text))
    if not table.is_over:
        playing.move(table, 0, Finish())
    if not table.is_over:
        playing.move(table, 0, GiveAnswer(str(solve(playing.view_of(table, 0).question))))


def projector(client, school_class):
    return client.get(reverse("talks:projector", args=[school_class.pk])).text
