"""A quick game's moves, which the page sends several at a time and may send again."""

import json

import pytest
from django.urls import reverse

from games.tables.models import Answer
from tests.cast import client_for
from tests.playing import computer, open_game, person, view_of

from .posting import HTMX, look, stored


@pytest.fixture
def war(student):
    return open_game("war", [person(student), computer()], skill="times-6-9")


def send(student, table, count, answers, **more):
    """`answers` has a text for each card from `count` on, or None for the right one."""
    hand = view_of(table, 0).hand
    moves = [
        {"kind": "problem", "card": card, "answer": text or hand[card].answer, "thought": 1500}
        for card, text in enumerate(answers, count)
    ]
    data = {"seat": 0, "count": count, "moves": json.dumps(moves), **more}
    return client_for(student).post(reverse("tables:move", args=[table.pk]), data, headers=HTMX)


def test_each_answer_arrives_once_and_in_order(student, war):
    send(student, war, 0, [None] * 3)
    send(student, war, 0, [None] * 5)
    before = stored(war)[:2]
    assert send(student, war, 0, [None] * 5).status_code == 200
    assert send(student, war, 7, [None]).status_code == 409
    assert stored(war)[:2] == before
    assert list(Answer.objects.values_list("number", "thought_ms")) == [
        (n, 1500) for n in range(1, 6)
    ]


def test_the_server_judges_what_the_page_took_for_right(student, war):
    reply = send(student, war, 0, [None, "987", None])
    assert reply.status_code == 422
    assert list(Answer.objects.order_by("number").values_list("correct", flat=True)) == [
        True,
        False,
    ]


def test_a_page_that_foresaw_its_moves_gets_no_table(student, war):
    revision = look(client_for(student), war).context["feed"].revision
    reply = send(student, war, 0, [None] * 5, since=revision)
    assert (reply.status_code, reply["Revision"]) == (204, str(revision + 1))
    assert send(student, war, 5, [None], since=revision).status_code == 200


def test_a_classmates_cards_stay_on_the_server(student, classmate):
    seats = [person(student), person(classmate)]
    table = open_game("war", seats, skill="percent")
    page = look(client_for(student), table).text
    own, theirs = (view_of(table, seat).hand for seat in (0, 1))
    assert all(f"What is {problem.question}?" in page for problem in own)
    assert not any(f"is {problem.question}?" in page for problem in set(theirs) - set(own))
    assert "data-if-right" not in page


def test_missing_every_sum_at_first_scores_nothing(student, war):
    for card, problem in enumerate(view_of(war, 0).hand):
        moves = [
            {"kind": "problem", "card": card, "answer": text} for text in ("987", problem.answer)
        ]
        data = {"seat": 0, "count": 2 * card, "moves": json.dumps(moves)}
        client_for(student).post(reverse("tables:move", args=[war.pk]), data, headers=HTMX)
    war.reload()
    assert (war.seating[0].score, war.seating[0].outcome) == (0, "lost")
