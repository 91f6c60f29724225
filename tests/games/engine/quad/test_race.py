"""Quad in a skill, where everyone plays at once."""

from random import Random

import pytest

from games.engine.arithmetic import Operation
from games.engine.events import TurnEnded
from games.engine.game import Strength
from games.engine.marks import Scoring
from games.engine.moves import AskHint, Finish, Pass, TakeStep, TypeCalculation
from games.engine.refusals import Reason, Refusal
from games.engine.registry import GAMES
from games.engine.skills import Dealt, Practice, SkillDeal

QUAD = GAMES["quad"]


def race(cards=(8, 5, 2), target=11):
    deals = (SkillDeal.of(Practice("within-20"), cards, target),) * 2
    opening = QUAD.start_dealt(Dealt((deals, deals)), QUAD.options_type(skill="within-20"), "seed")
    return QUAD.scored_by(opening, Scoring.FIRST_TRY, "seed")


def play(state, seat, *moves):
    for move in moves:
        state, events = QUAD.apply(
            state, seat, TypeCalculation(move) if isinstance(move, str) else move
        )
    return state, next((event for event in events if isinstance(event, TurnEnded)), None)


def test_making_the_target_ends_the_turn_and_deals_the_next():
    state, ended = play(race(), 0, "8 + 5 = 13", "13 - 2 = 11")
    assert (ended.mark, QUAD.view(state, 0).phase, QUAD.waiting_on(state)) == (1, "build", {0, 1})


def test_a_miss_wins_a_fifth_and_drops_two_cards_for_the_other():
    state, ended = play(race(), 0, "8 + 5 = 12", "8 + 5 = 13", "13 - 2 = 11")
    state, _ended = play(state, 1, "8 + 5 = 13", "13 - 2 = 11")
    assert ended.mark * 5 == 1
    piles = round(state.worths[0][0] / 5), state.worths[1][0] + 2
    assert QUAD.view(state, None).win_piles == piles


def test_what_the_game_rewards_is_what_the_score_rewards():
    state = race((5, 14, 7), 2)
    five, _fourteen, seven = QUAD.view(state, 0).workspace.pieces
    state, _ended = play(state, 0, TakeStep(seven.id, Operation.SUBTRACT, five.id, "2"))
    assert QUAD.view(state, 0).winning_piece is None
    with pytest.raises(Refusal) as refusal:
        QUAD.apply(state, 0, Finish())
    assert refusal.value.reason is Reason.CARDS_LEFT_OVER


def test_a_whole_hint_or_a_pass_wins_nothing():
    copied, _ended = play(race(), 0, *[AskHint()] * 3, "8 + 5 = 13", "13 - 2 = 11")
    passed, _ended = play(race(), 0, Pass())
    assert [QUAD.view(state, 0).win_piles[0] for state in (copied, passed)] == [0, 0]


def test_it_is_saved_whole_and_a_miss_is_private():
    state, rng = race(), Random(1)
    assert QUAD.view(play(state, 0, "8 + 5 = 12")[0], 1) == QUAD.view(state, 1)
    while waiting := QUAD.waiting_on(state):
        seat = rng.choice(sorted(waiting))
        state, _ended = play(
            state, seat, QUAD.computer_move(QUAD.view(state, seat), Strength.EASY, rng)
        )
        assert QUAD.load(QUAD.dump(state)) == state
    assert len(QUAD.result(state)) == 2
