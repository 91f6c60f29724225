"""A child who ends up alone with the computer gets the class's deal, whatever the route."""

import pytest
from django.urls import reverse

from classroom.activities.live_class.joining import join
from classroom.activities.live_class.seating import Wishes, seat_everyone
from classroom.assignments import opening
from classroom.assignments.rematch import play_again
from games.tables import play
from games.tables.models import GameSession
from games.tables.replay import story
from tests.cast import client_for, make_student
from tests.classroom.activities.live_class.classes import arrive, sign_in, table_of
from tests.classroom.assignments.making import make_assignment, seat_together
from tests.playing import play_out


@pytest.fixture
def assignment(school_class):
    return make_assignment(school_class, opponents="choice", shuffle_seed="shared")


def press(child, route, pk):
    assert client_for(child).post(reverse(route, args=[pk])).status_code == 302


def played_together(assignment, *children):
    table = seat_together(assignment, *children)
    play.end_table(table)
    return GameSession.objects.get(pk=table.pk)


def robot(assignment, child, other):
    press(child, "assignments:start", assignment.pk)


def lobby_then_computer(assignment, child, other):
    press(child, "live_class:join", assignment.pk)
    press(child, "tables:start", table_of(child).pk)


def lobby_and_the_teacher_starts_it(assignment, child, other):
    table = join(assignment, child)
    press(assignment.school_class.teachers.get(), "tables:start", table.pk)


def last_into_the_lobby(assignment, child, other):
    sign_in(other)
    opening.start(assignment, other)
    press(child, "live_class:join", assignment.pk)


def seated_by_the_teacher(assignment, child, other):
    seat_everyone(assignment, Wishes(present=[child.pk]))


def again_from_the_second_seat_then_computer(assignment, child, other):
    press(child, "tables:again", played_together(assignment, other, child).pk)
    press(child, "tables:start", table_of(child).pk)


def again_after_the_partner_went_on(assignment, child, other):
    table = played_together(assignment, other, child)
    play.start_now(play_again(table, other.user))
    press(child, "tables:again", table.pk)
    press(child, "tables:start", table_of(child).pk)


@pytest.mark.parametrize(
    "route",
    [
        robot,
        lobby_then_computer,
        lobby_and_the_teacher_starts_it,
        last_into_the_lobby,
        seated_by_the_teacher,
        again_from_the_second_seat_then_computer,
        again_after_the_partner_went_on,
    ],
)
def test_every_route_gives_the_same_deals(route, assignment, school_class, student, classmate):
    first = opening.start(assignment, make_student(school_class, "Cy"))
    sign_in(student)
    route(assignment, student, classmate)

    table = table_of(student)
    assert (table.seed, table.position) == ("shared:1", first.position)
    assert [seat.player_id for seat in table.seating] == [student.pk, None]
    play_out(table)
    table = GameSession.objects.get(pk=table.pk)
    assert story(table, table.seating)[-1].position == table.position
    assert play_again(table, student.user).seed == "shared:2"


def test_classmates_who_play_together_use_up_no_shuffle(assignment, school_class):
    one, other = arrive(school_class, 2)
    join(assignment, one)
    table = join(assignment, other)
    assert not table.seed.startswith("shared")
    play.end_table(table)
    assert opening.start(assignment, one).seed == "shared:1"


def test_a_second_press_deals_nothing_anew(assignment, student, classmate):
    lobby_then_computer(assignment, student, classmate)
    press(student, "tables:start", table_of(student).pk)
    assert table_of(student).seed == "shared:1"
