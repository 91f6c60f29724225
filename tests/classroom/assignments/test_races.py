"""Taps that arrive together, each on a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from classroom.assignments import opening
from classroom.assignments.rematch import play_again
from games.tables import play
from games.tables.models import GameSession
from tests.classroom.assignments.making import seat_together

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(tap, people):
    """The ids of the tables that the taps led to."""
    barrier = Barrier(len(people))

    def run(person):
        barrier.wait()
        try:
            return tap(person).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(len(people)) as pool:
        return set(pool.map(run, people))


def test_many_taps_on_start_open_one_game(assignment, student):
    tables = at_once(lambda child: opening.start(assignment, child), [student] * 4)
    assert tables == {GameSession.objects.get().pk}


def test_many_taps_on_free_play_open_one_game(school_class, student):
    def tap(child):
        seats = opening.seats_for([child.user], 2, "easy")
        return opening.start_unassigned(school_class, "free", "quad", {}, seats)

    assert at_once(tap, [student] * 4) == {GameSession.objects.get().pk}


def test_everyone_tapping_play_again_twice_meets_at_one_table(assignment, student, classmate):
    table = seat_together(assignment, student, classmate)
    play.end_table(table)

    def tap(child):
        return play_again(GameSession.objects.get(pk=table.pk), child.user)

    tables = at_once(tap, [student, classmate] * 2)
    rematch = GameSession.objects.exclude(pk=table.pk).get()
    assert (tables, rematch.status) == ({rematch.pk}, "playing")
