"""Taps that arrive together, each on a database connection of its own."""

import pytest

from classroom.assignments import opening
from classroom.assignments.rematch import play_again
from games.tables import play
from games.tables.models import GameSession
from tests.classroom.assignments.making import seat_together
from tests.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def tables_from(tap, people):
    """The ids of the tables that the taps led to."""
    return {table.pk for table in at_once(tap, people)}


def test_many_taps_on_start_open_one_game(assignment, student):
    tables = tables_from(lambda child: opening.start(assignment, child), [student] * 4)
    assert tables == {GameSession.objects.get().pk}


def test_many_taps_on_free_play_open_one_game(school_class, student):
    def tap(child):
        seats = opening.seats_for([child.user], 2, "easy")
        return opening.start_unassigned(school_class, "free", "quad", {}, seats)

    assert tables_from(tap, [student] * 4) == {GameSession.objects.get().pk}


def test_everyone_tapping_play_again_twice_meets_at_one_table(assignment, student, classmate):
    assignment.opponents = "choice"
    assignment.save()
    table = seat_together(assignment, student, classmate)
    play.end_table(table)

    def tap(child):
        return play_again(GameSession.objects.get(pk=table.pk), child.user)

    tables = tables_from(tap, [student, classmate] * 2)
    rematch = GameSession.objects.exclude(pk=table.pk).get()
    assert (tables, rematch.status) == ({rematch.pk}, "playing")
