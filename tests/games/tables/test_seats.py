"""Nobody is stuck at a table, and nobody is pushed out of one."""

import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.moves import AskHint
from games.tables import play
from games.tables.models import GameSession, Seat
from games.tables.models.session import GONE_AFTER, IDLE_AFTER
from tests.cast import client_for
from tests.playing import choose_move, open_game, person, play_out, play_until, view_of
from tests.reading import words

from .posting import look, post, post_move

OFFER = "Let the computer play for Ben"


@pytest.fixture
def ada(student):
    return client_for(student)


@pytest.fixture
def ben(classmate):
    return client_for(classmate)


@pytest.fixture
def table(student, classmate):
    """Ada has finished her round, and waits for Ben."""
    table = open_game("beat-the-dealer", [person(student), person(classmate)])
    return play_until(table, lambda table: not table.seating[0].awaited)


def backdate(table, field, age):
    table.seats.filter(number=1).update(**{field: timezone.now() - age - timedelta(seconds=1)})


def test_a_table_says_whom_it_waits_for(ada, table):
    assert "Waiting for Ben…" in words(look(ada, table))


def test_a_slow_child_who_is_working_cannot_be_pushed_out(ada, ben, table):
    backdate(table, "active_at", IDLE_AFTER)
    assert OFFER in words(look(ada, table))

    post(ben, "working", table)

    assert OFFER not in words(look(ada, table))
    assert "Ben is still working." in words(post(ada, "hand-over", table, 1))
    assert not table.seats.filter(stand_in=True).exists()


def test_a_child_who_left_gets_a_stand_in_and_can_take_the_seat_back(ada, ben, table):
    post(ben, "away", table)
    assert post(ada, "hand-over", table, 1).status_code == 409
    backdate(table, "left_at", GONE_AFTER)

    assert "Computer stand-in" in words(post(ada, "hand-over", table, 1))

    seat = table.seats.get(number=1)
    assert view_of(table, 0).phase == "reveal"
    assert (seat.turn_count, seat.own_turns, seat.answers_asked) == (1, 0, 0)
    assert post_move(ben, table, AskHint(), seat=1).status_code == 422

    post(ben, "take-back", table)
    play_out(table)
    seat.refresh_from_db()
    assert (seat.stand_in, seat.own_turns) == (False, 7)
    assert seat.score is not None


NOT_YOURS = "The computer played that turn for you."


def hand_over_until(table, done):
    """Ben's stand-in plays until `done`, and then he is back."""
    play.hand_over(table, 1, only_if_idle=False)
    play_until(table, done)
    play.take_back(table, 1)


@pytest.mark.parametrize("game", ["beat-the-dealer", "quad"])
def test_a_stand_ins_turn_is_not_praised_as_the_childs(ben, student, classmate, game):
    table = open_game(game, [person(student), person(classmate)])
    hand_over_until(table, lambda table: table.seating[1].turn_count)
    play_until(table, lambda table: table.seating[1].awaited)
    page = words(look(ben, table))
    assert NOT_YOURS in page
    assert "best possible" not in page

    play_until(table, lambda table: table.seating[1].own_turns)
    assert NOT_YOURS not in words(look(ben, table))


def test_looking_back_does_not_praise_a_stand_ins_turn(ben, student, classmate):
    table = open_game("quad", [person(student), person(classmate)])
    hand_over_until(table, lambda table: table.seating[1].turn_count)
    url = f"{play_out(table).get_absolute_url()}replay/"
    first, second, *_rest = ben.get(url).context["turn_ends"]
    assert NOT_YOURS in words(ben.get(url, {"move": first}))
    assert NOT_YOURS not in words(ben.get(url, {"move": second}))


def test_a_stand_ins_answer_in_38_is_not_the_childs_right_answer(ben, student, classmate):
    table = open_game("thirty-eight", [person(student), person(classmate)])
    hand_over_until(table, lambda table: view_of(table, 0).question)
    play_until(table, lambda table: view_of(table, 1).phase == "play")
    page = words(look(ben, table))
    assert "Tap a card to play it." in page
    assert "Right!" not in page


def test_a_stand_in_leaves_the_childs_own_answers_alone(ada, ben, table):
    first, second = (card.value for card in view_of(table, 1).hand)
    text = f"{first} + {second} = {first + second}"
    post_move(ben, table, {"kind": "type", "text": text}, seat=1)
    backdate(table, "active_at", IDLE_AFTER)

    post(ada, "hand-over", table, 1)

    seat = table.seats.get(number=1)
    assert (
        seat.answers_right,
        seat.answers_asked,
        sum(one.is_asked for one in seat.answers.all()),
    ) == (1, 1, 1)


def test_a_teacher_need_not_wait_but_one_person_always_stays(teacher, table):
    client = client_for(teacher)

    assert post(client, "hand-over", table, 1, next="/teach/").headers["HX-Redirect"] == "/teach/"
    assert "Nobody else is playing here" in words(post(client, "hand-over", table, 0))
    assert list(table.seats.filter(stand_in=True).values_list("number", flat=True)) == [1]


def test_next_never_leads_to_another_site(teacher, table):
    response = post(client_for(teacher), "hand-over", table, 1, next="//example.com/")

    assert "HX-Redirect" not in response.headers


def test_only_a_teacher_ends_a_table(ada, teacher, table):
    assert post(ada, "end", table).status_code == 404
    assert "This game was ended early." in words(post(client_for(teacher), "end", table))
    assert not table.seats.counted().exists()


def test_a_watching_teacher_sees_no_hidden_card(teacher, table):
    page = look(client_for(teacher), table).text

    assert not any(f"#{card.code}" in page for seat in (0, 1) for card in view_of(table, seat).hand)


def test_a_waiting_child_can_start_with_the_computer_or_leave(ada, student):
    first, second = (open_game("quad", [person(student), Seat(kind="open")]) for _ in range(2))

    post(ada, "start", first)
    assert post(ada, "leave", second).headers["HX-Redirect"] == "/home/"

    first.reload()
    second.reload()
    assert (first.status, first.seating[1].kind) == (GameSession.Status.PLAYING, "computer")
    assert second.status == GameSession.Status.ENDED


def test_a_child_waiting_alone_for_classmates_reports_leaving(ada, student):
    waiting = open_game("quad", [person(student), Seat(kind="open")])
    alone = open_game("quad", [person(student), Seat(kind="computer")])

    assert "data-shared" in look(ada, waiting).text
    assert "data-shared" not in look(ada, alone).text


def test_a_newcomer_does_not_inherit_the_absence_of_a_seat(student, classmate):
    table = open_game("quad", [person(student), Seat(kind="open", left_at=timezone.now())])

    play.sit(table, person(classmate))

    assert table.seats.get(number=1).left_at is None


def test_a_guest_plays_unscored_behind_a_cover(ada, student):
    table = open_game("thirty-eight", [person(student), Seat(kind="guest")], site_scores=True)
    play_until(table, lambda table: view_of(table, 0).phase == "play")
    mine, theirs = ([f"#{card.code}" for card in view_of(table, seat).hand] for seat in (0, 1))

    covered = post_move(ada, table, choose_move(table, 0))
    assert "Pass the device to Guest." in words(covered)
    assert not any(card in covered.text for card in mine + theirs)

    passed = look(ada, table, seat=1).text
    assert all(f'id="piece-{card[1:]}"' in passed for card in theirs)
    assert not any(f'id="piece-{card[1:]}"' in passed for card in mine)

    assert post_move(ada, table, choose_move(table, 1), seat=1).status_code == 200
    child, guest = play_out(table).seats.order_by("number")
    assert (child.score, guest.score, guest.turns.count()) == (100, None, 0)


def test_going_back_in_a_guest_game_finds_the_hand_covered(ada, student):
    table = open_game("thirty-eight", [person(student), Seat(kind="guest")], site_scores=True)
    play_until(table, lambda table: view_of(table, 0).phase == "play")
    url, history = table.get_absolute_url(), []
    for seat in (0, 1):
        link = re.search(r'id="take-device" href="([^"]*)"', ada.get(url).text)[1]
        history.append(url + html.unescape(link))
        assert "Your cards" in words(ada.get(history[-1]))
        post_move(ada, table, choose_move(table, seat), seat=seat)

    for address in history:
        page = words(ada.get(address))
        assert "Pass the device" in page
        assert "Your cards" not in page


def test_a_stale_play_again_says_why_nothing_started(ada, table, school_class):
    assert "That game is not open now." in words(post(ada, "again", table))
    play_out(table)
    school_class.paused = True
    school_class.save()

    assert "Games are paused." in words(post(ada, "again", table))
    assert GameSession.objects.count() == 1
