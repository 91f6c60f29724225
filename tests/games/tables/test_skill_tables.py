"""Tables that are dealt for skills: what they store, and who gets which cards."""

from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest

from classroom.assignments.rematch import play_again
from games.engine.arithmetic import Operation
from games.engine.moves import TakeStep
from games.engine.skills import BUILDING_SKILLS, Practice, dealt
from games.tables import dealing, play, replay
from games.tables.models import Answer, GameSession, Seat, Turn
from tests.cast import make_student
from tests.games.tables.posting import look, post, post_move
from tests.player import Player
from tests.playing import computer, open_game, person, play_out, view_of

EIGHTHS = [Fraction(top, 8) for top in (2, 3, 6)]
FACT = Practice("times-6-9", 1, "7x8")


def practicing(seat, practice):
    seat.practice = practice
    return seat


def skills_dealt(table):
    table = GameSession.objects.get(pk=table.pk)
    assert dealing.opening_position(table, 2) == table.position
    return [(seat.skill, view_of(table, seat.number).options.skill) for seat in table.seating]


@pytest.mark.parametrize("game", ["quad", "beat-the-dealer"])
def test_a_game_replays_without_the_dealer(student, game, monkeypatch):
    length = {"turns": 2} if game == "quad" else {"rounds": 2}
    table = play_out(open_game(game, [person(student), computer()], skill="decimals", **length))
    monkeypatch.setattr(dealt, "puzzles", None)
    monkeypatch.setattr(type(table.engine), "deal", None)

    lines = replay.story(GameSession.objects.get(pk=table.pk))

    assert lines[-1].position == table.position
    assert [line.text for line in lines if "/" in line.text] == []


def test_turns_record_what_they_were_dealt_for(student):
    seats = [practicing(person(student), FACT), computer()]
    table = play_out(open_game("quad", seats, skill="within-10", turns=2))

    assert [(t.skill, t.step, t.fact, t.calls_on_skill) for t in Turn.objects.all()] == [
        ("times-6-9", 1, "7 × 8", True)
    ] * 2
    assert [seat.practice for seat in table.seating] == [FACT, Practice("within-10")]
    assert play_again(table, student.user).seating[0].practice == FACT


def test_fractions_are_stored_exactly(student):
    deal = (EIGHTHS, Fraction(5, 8))
    play_out(open_game("quad", [person(student)], deal=deal, skill="like-fractions"))

    turn = Turn.objects.get(target=Fraction(5, 8))
    assert (turn.cards, turn.target) == (["1/4", "3/8", "3/4"], Fraction(5, 8))
    assert list(map(turn.notation.write, turn.values)) == ["2/8", "3/8", "6/8"]


def test_a_child_who_joins_later_brings_their_skill_and_takes_it_away(student):
    seats = [person(student), Seat(kind=Seat.Kind.OPEN), Seat(kind=Seat.Kind.OPEN)]
    table = open_game("quad", seats, skill="within-10")
    first_seats_deals = table.dealt["seats"][0]
    usual = ("within-10", "within-10")

    play.sit(table, Seat(player=make_student(student.school_class, "Late").user, practice=FACT))
    assert skills_dealt(table) == [usual, ("times-6-9", "times-6-9"), usual]
    assert table.dealt["seats"][0] == first_seats_deals

    play.stand_up(table, 1)
    assert skills_dealt(table) == [usual] * 3


def test_an_erased_childs_focus_goes_with_them(student):
    other = make_student(student.school_class, "Other")
    table = open_game("quad", [practicing(person(student), FACT), person(other)], skill="division")
    play.forget(student.user)
    assert table.seats.get(number=0).focus == ""


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [("quad", {}, "only where"), ("beat-the-dealer", {"skill": "division"}, "has one skill")],
)
def test_a_seat_cannot_have_its_own_skill_everywhere(student, game, options, message):
    with pytest.raises(ValueError, match=message):
        open_game(game, [practicing(person(student), FACT), computer()], **options)


@pytest.mark.parametrize("game", ["quad", "beat-the-dealer"])
@pytest.mark.parametrize("key", BUILDING_SKILLS)
def test_a_child_can_play_every_skill_from_the_page_alone(client, student, game, key):
    table = open_game(game, [person(student), computer()], skill=key, turns=1, rounds=1)
    client.force_login(student.user)
    child, reply = Player(None, Random(key)), look(client, table)
    for _move in range(40):
        if "data-awaited" not in reply.text:
            break
        child.page = SimpleNamespace(html=reply.text)
        reply = post(client, "move", table, **child.choose_move())
        assert reply.status_code == 200
    assert Turn.objects.get().skill == key
    assert GameSession.objects.get().is_over


def test_a_nudge_and_a_miss_speak_in_the_cards_notation(client, student):
    deal = ([Fraction(1, 4), Fraction(7, 10), Fraction(1, 2)], Fraction(19, 20))
    table = open_game("quad", [person(student)], deal=deal, skill="decimals")
    client.force_login(student.user)
    quarter, seven_tenths, _ = table.position.table

    nudge = post_move(client, table, TakeStep(quarter, Operation.SUBTRACT, seven_tenths, "0.45"))
    assert "Try 0.7 − 0.25." in nudge.text
    assert not Answer.objects.exists()

    miss = post_move(client, table, TakeStep(quarter, Operation.ADD, seven_tenths, "0.32"))
    assert "0.25 + 0.7 is not 0.32." in miss.text
    assert Answer.objects.get().question == "0.25 + 0.7"
