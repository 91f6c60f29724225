"""Presses that arrive together, each on a database connection of its own."""

from contextlib import suppress

import pytest

from classroom.activities.live_class.joining import join
from classroom.activities.live_class.seating import Wishes, seat_everyone
from games.tables import play
from games.tables.host import Unavailable
from games.tables.models import GameSession, Seat
from tests.classroom.activities.live_class.classes import arrive, table_of, tables_now
from tests.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_race_for_the_last_seat_seats_one_child(school_class, assignment):
    host, *racers = arrive(school_class, 5)
    table = join(assignment, host)
    told = []

    def tap(child):
        try:
            join(assignment, child, table.pk)
        except Unavailable as reason:
            told.append(str(reason))

    at_once(tap, racers)
    assert [len(children) for children in tables_now()] == [2]
    assert told == ["That table is full. Pick another one."] * 3


def test_thirty_children_who_tap_at_once_fill_ten_tables_of_three(school_class, assignment):
    assignment.seats = 3
    at_once(lambda child: join(assignment, child), arrive(school_class, 30))
    assert [len(children) for children in tables_now()] == [3] * 10


def test_a_child_who_joins_as_the_table_starts_gets_one_seat(school_class, assignment):
    host, joiner = arrive(school_class, 2)
    table = join(assignment, host)

    def tap(child):
        if child == joiner:
            join(assignment, child)
            return
        with suppress(Unavailable):
            play.start_now(GameSession.objects.get(pk=table.pk))

    at_once(tap, [host, joiner])
    assert table_of(host).status == "playing"
    assert joiner.user.seats.count() == 1


def test_a_double_press_while_children_join_leaves_each_one_game(school_class, assignment, teacher):
    children = arrive(school_class, 7)
    wishes = Wishes(present=[child.pk for child in children])

    def press(person):
        if person == teacher:
            seat_everyone(assignment, wishes)
        else:
            join(assignment, person)

    at_once(press, [*children[:3], teacher, teacher])
    seated = Seat.objects.filter(table__status="playing").exclude(player=None)
    assert sorted(seated.values_list("player", flat=True)) == wishes.present
    assert len(tables_now()) == 4
