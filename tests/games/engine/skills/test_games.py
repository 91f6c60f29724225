"""Quad and Beat the Dealer, dealt for a skill."""

import json
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from games.engine.arithmetic import Operation
from games.engine.cards import card
from games.engine.events import Answered, TurnEnded
from games.engine.game import Outcome, Strength
from games.engine.moves import Deal, Pass, TakeStep, TypeCalculation
from games.engine.refusals import Reason, Refusal
from games.engine.registry import GAMES
from games.engine.skills import BUILDING_SKILLS, STEPS, Practice, nearest_in_skill, opening_size
from games.engine.solver import nearest
from tests.games.engine.playthroughs import play_on, play_through
from tests.games.engine.skills.search import calculations

QUAD, BEAT = GAMES["quad"], GAMES["beat-the-dealer"]
both_games = pytest.mark.parametrize("game", [QUAD, BEAT], ids=lambda game: game.key)
every_skill = pytest.mark.parametrize("skill", BUILDING_SKILLS.values(), ids=BUILDING_SKILLS)


def options_for(game, length, **options):
    return game.options_type(**{"turns" if game is QUAD else "rounds": length}, **options)


@both_games
@every_skill
def test_a_game_is_played_to_its_end_and_saved_whole(game, skill):
    for step, seats in zip(STEPS, (2, 2, 3), strict=True):
        played = list(
            play_through(game, seats, options_for(game, 1, skill=skill.key, step=step), "s")
        )
        events = [event for each in played for event in each.events]
        ended = [event for event in events if isinstance(event, TurnEnded)]
        assert [(turn.deal.skill, turn.deal.step) for turn in ended] == [(skill.key, step)] * seats
        answers = [event for event in events if isinstance(event, Answered)]
        assert skill.signed or all(answer.expected >= 0 for answer in answers)
        for each in played[::3]:
            assert game.load(json.loads(json.dumps(game.dump(each.after)))) == each.after


def test_a_first_grader_and_a_seventh_grader_who_both_play_their_best_draw():
    practices = [Practice("within-10"), Practice("signed-products", 3), Practice("decimals")]
    options = options_for(QUAD, 3, skill="within-10")
    state = QUAD.start_dealt(QUAD.deal(practices, options, "seed"), options, "seed")
    assert [len(QUAD.view(state, seat).options.arithmetic.operations) for seat in range(3)] == [
        2,
        4,
        2,
    ]
    while waiting := QUAD.waiting_on(state):
        [seat] = waiting
        move = QUAD.computer_move(QUAD.view(state, seat), Strength.HARD, Random(0))
        state, _ = QUAD.apply(state, seat, move)
    assert [(each.outcome, each.points) for each in QUAD.result(state)] == [(Outcome.WON, 15)] * 3


def test_quad_clears_the_table_even_after_a_pass():
    state = QUAD.start(2, QUAD.options_type(skill="times-3-4"), "seed")
    for move in (Deal(), Pass(), Deal()):
        state, _ = QUAD.apply(state, state.player, move)
    assert (state.table, state.leftovers) == (state.deal.cards, 0)


@both_games
@pytest.mark.parametrize(
    "move",
    [
        lambda two, seven: TakeStep(two, Operation.SUBTRACT, seven, "5"),
        lambda two, seven: TypeCalculation("2 - 7 = -5"),
        lambda two, seven: TypeCalculation("2 - 7 + 9 = 4"),
    ],
)
def test_going_below_zero_is_a_nudge_until_signed_sums(game, move):
    def play(skill):
        state = game.start_from([2, 7, 9], 4, game.options_type(skill=skill))
        two, seven, _ = (piece.id for piece in game.view(state, 0).workspace.pieces)
        return game.apply(state, 0, move(two, seven))[1]

    with pytest.raises(Refusal) as caught:
        play("within-10")
    assert (caught.value.reason, caught.value.params) == (
        Reason.BELOW_ZERO,
        {"left": 2, "right": 7},
    )
    assert isinstance(play("signed-sums")[0], Answered)


@both_games
def test_one_deal_can_be_given_in_a_skills_cards(game):
    eighths = [Fraction(top, 8) for top in (2, 3, 6)]
    state = game.start_from(eighths, Fraction(5, 8), game.options_type(skill="like-fractions"))
    pieces = game.view(state, 0).workspace.pieces
    assert [piece.card.text for piece in pieces] == ["2/8", "3/8", "6/8"]
    assert game.result(list(play_on(game, state, Random(1)))[-1].after)


@both_games
@pytest.mark.parametrize(
    ("cards", "message"),
    [([1, -2], "no negative"), ([1, Fraction(1, 2)], "whole numbers"), ([0, 1], "worth 0")],
)
def test_a_given_deal_must_suit_the_skill(game, cards, message):
    with pytest.raises(ValueError, match=message):
        game.start_from(cards, 3, game.options_type(skill="within-10"))


@every_skill
def test_opening_hands_call_for_the_skill_and_the_solver_finds_their_nearest(skill):
    rules = {"negatives": skill.signed, "remainders": skill.key == "fraction-products"}
    for step in STEPS:
        options = options_for(BEAT, 3, skill=skill.key, step=step)
        for deal in (each for seat in BEAT.start(2, options, "seed").dealt.seats for each in seat):
            values, target = [card(code).value for code in deal.cards], card(deal.target).value
            assert len(set(deal.cards)) == 5
            assert skill.calls_on(
                nearest(values[: opening_size(skill)], target, skill.arithmetic).steps
            )
            ends = calculations(values[:3], [sign.value for sign in skill.signs], **rules)
            best = nearest_in_skill(deal, values[:3], target)
            assert abs(best.value - target) == min(abs(end - target) for end, _ in ends)


def test_the_next_card_is_any_unseen_one_with_equal_odds():
    options = options_for(BEAT, 1, skill="times-6-9")
    drawn, expected = Counter(), Counter()
    for seed in range(600):
        state = BEAT.start(2, options, str(seed))
        drawn[card(state.players[1].pile[0]).value] += 1
        for value in (unseen := state.unseen(1)):
            expected[value] += 1 / len(unseen)
    assert drawn == pytest.approx(expected, rel=0.2)


def test_beat_the_dealer_opens_with_the_focus_fact():
    state = BEAT.start(6, BEAT.options_type(skill="times-6-9", focus="7x8"), "seed")
    assert [sorted(player.values) for player in state.players] == [[7, 8]] * 6


@both_games
def test_a_game_from_before_skills_opens_as_the_printed_game(game):
    state = game.start(2, game.options_type(), "seed")
    old = {name: value for name, value in game.dump(state).items() if name != "dealt"}
    new_options = ("skill", "step", "focus", "turns")
    options = {name: value for name, value in old["options"].items() if name not in new_options}
    assert game.load({**old, "options": options, "version": 1}) == state
