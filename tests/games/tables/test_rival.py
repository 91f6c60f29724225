"""The matched computer, at real tables."""

from fractions import Fraction
from random import Random

import pytest

from classroom.assignments.forms.free_play import FreePlayForm
from classroom.assignments.models import Assignment
from classroom.assignments.presets import PRESETS
from games.engine.events import Answered
from games.engine.game import Strength
from games.engine.moves import Deal, Pass
from games.engine.registry import GAMES
from games.engine.rival import MATCHED, REMEMBERED, PastPlay, Record
from games.engine.skills import BUILDING_SKILLS
from games.tables import replay
from games.tables.models import GameSession, Seat
from games.tables.rival import record_at
from tests.playing import computer, move, open_game, person, play_out, view_of


def quad(student, seed="a seed", skill="times-6-9"):
    return open_game("quad", [person(student), computer(MATCHED)], seed=seed, skill=skill)


def pass_every_turn(table):
    while not table.is_over:
        move(table, 0, Deal() if view_of(table, 0).phase == "deal" else Pass())
    return table


def test_it_finds_as_much_as_the_child_has_been_finding_at_that_skill(student):
    play_out(quad(student, skill="division"))
    pass_every_turn(quad(student))

    assert pass_every_turn(quad(student, "next")).seating[1].points == 0
    assert play_out(quad(student, "next", skill="division")).seating[1].points >= 5 * 4


def test_its_record_has_only_decided_games_against_it_that_are_not_set_aside(student):
    play_out(open_game("quad", [person(student), computer(Strength.HARD)], skill="times-6-9"))
    lost = pass_every_turn(quad(student))
    Seat.objects.update(set_aside=True)
    assert record_at(lost) == Record()

    Seat.objects.update(set_aside=False)
    record = record_at(lost)
    assert record.wins == (False,)
    assert [bool(play.achieved) for play in record.plays] == [False] * 5 + [True] * 5


def test_games_left_before_their_first_turn_push_nothing_out_of_its_record(student):
    played = play_out(quad(student))
    record = record_at(played)
    for _game in range(REMEMBERED):
        quad(student)

    assert record.plays
    assert record_at(played) == record


def test_it_tries_harder_after_the_childs_wins_and_eases_off_after_losses():
    plays = (PastPlay(Fraction(3), Fraction(3)), PastPlay(Fraction(0), Fraction(3)))

    def good_turns(*wins):
        record, rng = Record(plays, wins), Random(1)
        return sum(record.play_to_follow(lambda p: p.achieved, rng) == plays[0] for _ in range(200))

    assert good_turns(False, False, False) < 60 < good_turns() < 140 < good_turns(True, True, True)


@pytest.mark.parametrize("key", ["quad", "beat-the-dealer"])
@pytest.mark.parametrize("skill", ["", *BUILDING_SKILLS])
def test_it_is_never_wrong_or_refused(key, skill):
    game = GAMES[key]
    record = Record(tuple(PastPlay(Fraction(achieved), Fraction(3)) for achieved in (1, 2, 3, 9)))
    state, rng = game.start(2, game.options_type(skill=skill), "a seed"), Random(1)
    while waiting := game.waiting_on(state):
        seat = min(waiting)
        state, events = game.apply(
            state, seat, game.matched_move(game.view(state, seat), record, rng)
        )
        assert all(event.correct for event in events if isinstance(event, Answered))


@pytest.mark.parametrize("game", GAMES)
def test_a_game_against_it_replays(student, game):
    table = play_out(open_game(game, [person(student), computer(MATCHED)]))

    assert replay.story(GameSession.objects.get(pk=table.pk))[-1].position == table.position


def test_it_is_the_default_for_skills_and_is_not_offered_in_38(student):
    def strength(key):
        return Assignment.from_preset(student.school_class, PRESETS[key]).computer_strength

    assert (strength("quad-decimals"), strength("quad-add-subtract")) == (MATCHED, Strength.EASY)
    form = FreePlayForm({"opponent": MATCHED, "preset": "quad-decimals"}, game="quad")
    assert form.is_valid()
    assert form.start(student).seating[1].strength == MATCHED
    form = FreePlayForm({"opponent": MATCHED, "preset": "thirty-eight-quick"}, game="thirty-eight")
    assert list(form.errors) == ["opponent"]
