from contextlib import suppress

import pytest

from classroom.activities.talks.deals import Deal
from classroom.activities.talks.running import end_talk, start_talk
from classroom.people import sign_ins
from games.engine.arithmetic import Arithmetic
from games.engine.refusals import Refusal
from games.tables.models import Seat
from tests.cast import client_for
from tests.classroom.activities.talks.talking import answer
from tests.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)

DEAL = Deal("quad", Arithmetic.ADD_SUBTRACT, (3, 6, 2, 7), 8)


def test_two_starts_and_a_sign_in_leave_each_child_one_table(school_class, children, student):
    def act(who):
        client_for(who) if who is student else start_talk(school_class, DEAL)

    at_once(act, [school_class, school_class, student])
    talk = school_class.talks.running().get()
    seats = Seat.objects.unfinished().values_list("player", "table__class_game__talk")
    assert sorted(seats) == sorted((child.pk, talk.pk) for child in [*children, student])


def test_a_talk_that_starts_halfway_through_a_sign_in_calls_the_child(
    school_class, student, monkeypatch
):
    record = sign_ins._record

    def start_and_then_record(*args, **kwargs):
        start_talk(school_class, DEAL)
        record(*args, **kwargs)

    monkeypatch.setattr(sign_ins, "_record", start_and_then_record)
    client_for(student)
    assert student.user.seats.get().table.class_game.talk == school_class.talks.get()


def test_a_talk_can_end_while_children_answer(school_class, children):
    def act(who):
        with suppress(Refusal):
            end_talk(school_class) if who is school_class else answer(who, "6 + 2")

    start_talk(school_class, DEAL)
    at_once(act, [school_class, *children])
    assert not Seat.objects.unfinished().exists()
