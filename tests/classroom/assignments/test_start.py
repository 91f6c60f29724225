import re
from datetime import timedelta

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import timezone

from classroom.assignments import opening
from games import live
from games.tables import play
from games.tables.host import Unavailable
from games.tables.models import GameSession
from tests.cast import client_for
from tests.classroom.assignments.making import make_assignment
from tests.playing import play_out


def start(student, assignment, **data):
    return client_for(student).post(reverse("assignments:start", args=[assignment.pk]), data)


def free_play(student, game="quad", **data):
    data = {"preset": "quad-small-numbers", "opponent": "hard"} | data
    return client_for(student).post(reverse("assignments:free-play", args=[game]), data)


def kinds(table):
    return [seat.kind for seat in table.seating]


def test_starting_opens_a_game_on_the_assignments_terms(school_class, student):
    assignment = make_assignment(school_class, seats=3, computer_strength="hard")
    response = start(student, assignment)
    table = GameSession.objects.get()
    assert response.url == table.get_absolute_url()
    assert (table.class_game.assignment, table.class_game.purpose) == (assignment, "assigned")
    assert kinds(table) == ["person", "computer", "computer"]
    assert (table.options["rounds"], table.seating[1].strength) == (1, "hard")


def test_a_new_game_wakes_the_teachers_board_and_no_childs_screen(
    assignment, school_class, student
):
    topics = [school_class.activity_topic, school_class.topic]
    before = [live.revision([topic]) for topic in topics]
    opening.start(assignment, student)
    assert [live.revision([topic]) for topic in topics] == [before[0] + 1, before[1]]


def test_starting_again_resumes_until_the_game_is_over(assignment, student):
    first = opening.start(assignment, student)
    assert opening.start(assignment, student) == first
    play_out(first)
    assert opening.start(assignment, student) != first


@pytest.mark.parametrize(
    "fields",
    [
        {"closed_at": timezone.now()},
        {"opens_at": timezone.now() + timedelta(days=1)},
        {"whole_class": False},
    ],
    ids=["closed", "not open yet", "for other children"],
)
def test_an_assignment_that_is_not_open_to_the_child_starts_nothing(school_class, student, fields):
    response = start(student, make_assignment(school_class, **fields))
    assert response.url == reverse("assignments:home")
    assert [str(each) for each in get_messages(response.wsgi_request)] == [
        "That game is not open now."
    ]
    assert not GameSession.objects.exists()


def test_late_work_is_accepted(school_class, student):
    assignment = make_assignment(school_class, due_at=timezone.now() - timedelta(days=1))
    assert opening.start(assignment, student).status == "playing"


def test_more_time_outlasts_closing(school_class, student):
    assignment = make_assignment(school_class, closed_at=timezone.now())
    assignment.adjustments.create(student=student, due_at=timezone.now() + timedelta(days=1))
    assert opening.start(assignment, student).status == "playing"


def test_nothing_starts_while_the_class_is_paused(assignment, school_class, student):
    school_class.paused = True
    school_class.save()
    assert start(student, assignment).url == free_play(student).url == reverse("assignments:home")
    assert not GameSession.objects.exists()


def test_games_started_in_an_hour_are_limited(assignment, student, monkeypatch):
    monkeypatch.setattr(opening, "GAMES_PER_HOUR", 1)
    play.end_table(opening.start(assignment, student))
    with pytest.raises(Unavailable, match="a lot of games"):
        opening.start(assignment, student)


def test_a_game_of_over_an_hour_ago_is_left_out_of_that_limit(assignment, student, monkeypatch):
    monkeypatch.setattr(opening, "GAMES_PER_HOUR", 2)
    play.end_table(opening.start(assignment, student))
    GameSession.objects.update(created_at=timezone.now() - timedelta(minutes=61))
    for _game in range(2):
        play.end_table(opening.start(assignment, student))
    with pytest.raises(Unavailable, match="a lot of games"):
        opening.start(assignment, student)


def test_a_guest_may_play_only_where_classmates_may(assignment, school_class, student):
    assert start(student, assignment, guest="").url == reverse("assignments:home")
    start(student, make_assignment(school_class, opponents="choice"), guest="")
    assert kinds(GameSession.objects.get()) == ["person", "guest"]


def test_children_get_the_same_shuffles_in_order_and_never_one_twice(
    school_class, student, classmate
):
    assignment = make_assignment(school_class, shuffle_seed="shared")

    def deals(child):
        states = []
        for _ in range(3):
            table = opening.start(assignment, child)
            states.append(repr(table.state))
            play.end_table(table)
            table.seats.update(set_aside=child == student)
        return states

    first = deals(student)
    assert deals(classmate) == first
    assert len(set(first)) == 3


def test_shuffles_differ_unless_the_teacher_asks(assignment, student, classmate):
    assert opening.start(assignment, student).seed != opening.start(assignment, classmate).seed


def test_free_play_opens_the_chosen_level_and_opponent(student):
    free_play(student)
    table = GameSession.objects.get()
    assert (table.class_game.purpose, table.class_game.assignment) == ("free", None)
    assert (table.options["face_cards"], table.seating[1].strength) == (False, "hard")


def test_the_same_free_game_resumes_and_another_asks_before_replacing_it(student):
    assert free_play(student).url == free_play(student).url
    asking, old = free_play(student, opponent="guest"), GameSession.objects.get()
    assert "Your game of Quad is not done. End it?" in asking.text
    assert old.status == "playing"
    assert free_play(student, opponent="guest", ending=old.pk + 1).status_code == 200

    answer = dict(re.findall(r'name="(opponent|preset|ending)" value="([^"]*)"', asking.text))
    free_play(student, **answer)
    old, new = GameSession.objects.order_by("pk")
    assert (old.status, kinds(new)) == ("ended", ["person", "guest"])


def test_playing_an_old_free_game_again_does_not_end_the_open_one(student):
    free_play(student)
    old = GameSession.objects.get()
    free_play(student, opponent="easy", ending=old.pk)
    again = client_for(student).post(reverse("tables:again", args=[old.pk]))
    assert "You have another game going." in again.text
    assert GameSession.objects.latest("pk").seating[1].strength == "easy"


@pytest.mark.parametrize("data", [{"preset": "thirty-eight-quick"}, {"opponent": "open"}])
def test_free_play_refuses_what_the_page_did_not_offer(student, data):
    assert "Pick your math, then" in free_play(student, **data).text
    assert free_play(student, game="chess").status_code == 404
    assert not GameSession.objects.exists()
