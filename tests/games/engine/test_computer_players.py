from random import Random
from statistics import mean

import pytest

from games.engine.arithmetic import Arithmetic
from games.engine.events import Answered, Hinted, TurnEnded
from games.engine.game import Outcome, Strength
from games.engine.moves import Deal, Finish, Pass, PickSide, Side, TakeCard
from games.engine.thirty_eight.state import Mode
from tests.games.engine.rigging import beat_the_dealer, quad, start


def computer_plays(table, seat, strength, rng):
    """Move until the game no longer waits on the seat, and return the moves and events."""
    moves, events = [], []
    while seat in table.waiting_on:
        moves.append(table.game.computer_move(table.view(seat), strength, rng))
        events += table.play(moves[-1], seat=seat)
    return moves, events


def play_out(table, strengths, seed):
    """Let computers finish the game, and return the events of seat 0."""
    rng = Random(seed)
    events = []
    while table.waiting_on:
        seat = min(table.waiting_on)
        _, happened = computer_plays(table, seat, strengths[seat], rng)
        events += happened if seat == 0 else []
    return events


@pytest.mark.parametrize("key", ["quad", "beat-the-dealer"])
@pytest.mark.parametrize("arithmetic", Arithmetic)
def test_the_levels_differ_in_their_plays_and_never_in_their_arithmetic(key, arithmetic):
    marks = []
    for strength in Strength:
        tables = [start(key, seed=str(seed), arithmetic=arithmetic) for seed in range(4)]
        events = [event for table in tables for event in play_out(table, [strength] * 2, 1)]
        assert all(event.correct for event in events if isinstance(event, Answered))
        assert not any(isinstance(event, Hinted) for event in events)
        marks.append(mean(event.mark for event in events if isinstance(event, TurnEnded)))
    easy, medium, hard = marks
    assert easy < medium < hard == 1


def test_the_levels_differ_in_38():
    def wins(strength):
        tables = [start("thirty-eight", seed=str(seed), site_scores=True) for seed in range(120)]
        for seed, table in enumerate(tables):
            play_out(table, [strength, Strength.MEDIUM], seed)
        return sum(table.result[0].outcome is Outcome.WON for table in tables)

    assert wins(Strength.EASY) < wins(Strength.MEDIUM) < wins(Strength.HARD)


@pytest.mark.parametrize(("side", "least_wins"), [(Side.UNDER, 49), (Side.OVER, 25)])
def test_even_an_easy_partner_goes_along_and_plays_well(side, least_wins):
    wins = 0
    for seed in range(50):
        table = start("thirty-eight", seed=str(seed), mode=Mode.COOPERATIVE, site_scores=True)
        computer_plays(table, 1, Strength.EASY, Random(seed))
        table.play(PickSide(side))
        play_out(table, [Strength.EASY] * 2, seed)
        assert [result.side for result in table.result] == [side, side]
        wins += table.result[0].outcome is Outcome.WON
    assert wins >= least_wins


def test_a_quad_turn_takes_one_typed_calculation():
    table = quad([3, 6, 2, 7, 8])
    moves, events = computer_plays(table, 0, Strength.HARD, Random(1))
    assert (len(moves), events[-1].achieved) == (1, 4)


@pytest.mark.parametrize("arithmetic", Arithmetic)
def test_the_computer_can_write_out_the_largest_table(arithmetic):
    table = start("quad", joker_value=1, arithmetic=arithmetic)
    for _ in range(9):
        table.play(Deal(), Pass(), seat=min(table.waiting_on))
    _, events = computer_plays(table, min(table.waiting_on), Strength.HARD, Random(1))
    assert len(events[-1].cards) == 49
    assert events[-1].achieved >= 48


def test_a_stand_in_claims_what_the_child_had_made():
    table = quad([3, 6, 2, 7, 8])
    table.play("6+7-3-2=8")
    assert computer_plays(table, 0, Strength.EASY, Random(1))[0] == [Finish()]


def test_a_stand_in_finds_a_card_that_the_child_had_used_up():
    table = quad([1, 13, 10, 6, 1])
    table.play("13+1=14")
    assert computer_plays(table, 0, Strength.HARD, Random(1))[1][-1].played == (1,)


@pytest.mark.parametrize("strength", Strength)
def test_a_stand_in_finishes_a_half_built_hand(strength):
    table = beat_the_dealer(6, [4, 8, 9, 2, 3], [1, 2])
    table.play(TakeCard(), "4+8=12", "12-9=4")
    computer_plays(table, 0, strength, Random(1))
    assert table.view().phase == "wait"
