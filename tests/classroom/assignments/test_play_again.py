import pytest
from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.assignments.rematch import play_again
from games.tables import play
from games.tables.host import Unavailable
from games.tables.models import GameSession
from tests.classroom.assignments.making import make_assignment, seat_together


def over(table):
    play.end_table(table)
    return GameSession.objects.get(pk=table.pk)


def kinds(table):
    return [seat.kind for seat in table.seating]


@pytest.fixture
def shared(assignment, student, classmate):
    assignment.opponents = "choice"
    assignment.save()
    return over(seat_together(assignment, student, classmate))


def test_an_assigned_game_follows_the_assignment_as_it_is_now(assignment, student):
    table = over(opening.start(assignment, student))
    assignment.options = {"rounds": 2}
    assignment.save()
    again = play_again(table, student.user)
    assert (again.class_game.assignment, again.options["rounds"]) == (assignment, 2)
    assert play_again(table, student.user) == again


def test_a_guest_stays_for_the_next_game(school_class, student):
    table = opening.start(make_assignment(school_class, opponents="choice"), student, guest=True)
    assert kinds(play_again(over(table), student.user)) == ["person", "guest"]


@pytest.mark.parametrize("purpose", ["free", "lab", "trial"])
def test_other_games_repeat_their_options(school_class, student, teacher, purpose):
    user = teacher.user if purpose == "trial" else student.user
    seats = opening.seats_for([user], 3, "hard")
    table = over(opening.open_game(school_class, purpose, "quad", {"hints": False}, seats))
    again = play_again(table, user)
    assert (again.class_game.purpose, again.options) == (purpose, table.options)
    assert [seat.strength for seat in again.seating] == ["hard"] * 3
    assert again.seed != table.seed
    assert play_again(table, user) == again


def test_classmates_play_again_with_one_tap_each(shared, student, classmate):
    waiting = play_again(shared, classmate.user)
    assert (waiting.status, waiting.rematch_of) == ("waiting", shared)
    playing = play_again(shared, student.user)
    assert (playing, playing.status) == (waiting, "playing")
    assert [seat.player for seat in playing.seating] == [student.user, classmate.user]


def test_a_rematch_is_against_the_computer_once_the_assignment_is(shared, student):
    Assignment.objects.update(opponents="computer")
    again = play_again(GameSession.objects.get(pk=shared.pk), student.user)
    assert kinds(again) == ["person", "computer"]


def test_lab_partners_play_again_together(school_class, student, classmate):
    seats = opening.seats_for([student.user, classmate.user], 2, "easy")
    table = over(opening.open_game(school_class, "lab", "thirty-eight", {}, seats))
    assert play_again(table, student.user) == play_again(table, classmate.user)


@pytest.mark.parametrize("go_on", [play.start_now, play.end_table])
def test_a_child_left_behind_waits_for_a_classmate(shared, student, classmate, go_on):
    go_on(play_again(shared, classmate.user))
    alone = play_again(shared, student.user)
    assert (kinds(alone), alone.rematch_of) == (["person", "open"], None)


def test_a_child_with_another_open_game_goes_back_to_it(shared, assignment, student):
    other = opening.start(assignment, student)
    assert play_again(shared, student.user) == other


def test_nothing_follows_a_closed_assignment(shared, assignment, student):
    assignment.set_closed_at(timezone.now())
    with pytest.raises(Unavailable, match="not open"):
        play_again(shared, student.user)


def test_nothing_follows_an_unfinished_game(assignment, student):
    with pytest.raises(Unavailable, match="not open"):
        play_again(opening.start(assignment, student), student.user)
