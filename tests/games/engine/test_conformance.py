"""What must hold of every registered game, whatever its options."""

import json
from functools import cache
from itertools import cycle
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from games.engine.arithmetic import Operation
from games.engine.cards import deck
from games.engine.events import Answered, Hinted, TurnEnded, Undone
from games.engine.game import Outcome
from games.engine.moves import (
    AskHint,
    Cut,
    Deal,
    Finish,
    GiveAnswer,
    Move,
    Pass,
    PickSide,
    PlayCard,
    PlayProblem,
    SetJokers,
    Side,
    SkipProblem,
    TakeCard,
    TakeStep,
    TypeCalculation,
    Undo,
)
from games.engine.refusals import Reason, Refusal
from games.engine.registry import GAMES
from games.engine.storage import from_data, to_data
from tests.games.engine.playthroughs import (
    card_places,
    covering_setups,
    option_matrix,
    play_through,
    reshuffle_hidden,
)

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

ONE_OF_EACH_MOVE = [
    Cut(),
    PickSide(Side.OVER),
    PlayCard("none"),
    SetJokers(99),
    Deal(),
    TakeCard(),
    TakeStep("none", Operation.ADD, "r99", "1"),
    TypeCalculation("99 + 99 = 198"),
    Undo(),
    AskHint(),
    Finish(),
    Pass(),
    GiveAnswer("many"),
    PlayProblem(99, "1"),
    SkipProblem(99),
]


def shortened(options, rounds):
    """Later rounds are like the first ones, and only cost time."""
    is_quick = getattr(options, "skill", "")  # A printed game has none.
    if hasattr(options, "rounds") and not is_quick:
        return replace(options, rounds=min(options.rounds, rounds))
    return options


@cache
def games_of(game):
    """(seats, options, seed, moves played) for each of a spread of games."""
    setups = [(seats, shortened(options, 2)) for seats, options in covering_setups(game)]
    return [
        (seats, options, str(seed), list(play_through(game, seats, options, str(seed))))
        for seed, (seats, options) in enumerate(setups)
    ]


def moves_of(game, every=1):
    for seats, _, _, played in games_of(game):
        for each in played[::every]:
            yield seats, each


def check_ending(game, seats, played):
    last = played[-1].after
    assert len(game.result(last)) == seats
    assert all(game.result(each.before) is None for each in played)
    for seat in range(seats):
        events = [event for each in played if each.seat == seat for event in each.events]
        turns = [event.number for event in events if isinstance(event, TurnEnded)]
        assert turns == list(range(1, game.turns_each(last) + 1))


@every_game
def test_a_game_ends_with_every_combination_of_options(game):
    for seed, (options, seats) in enumerate(zip(option_matrix(game), cycle(game.seat_counts))):
        check_ending(game, seats, list(play_through(game, seats, shortened(options, 1), str(seed))))


@every_game
def test_a_game_ends_with_equal_turns_at_every_seat_count(game):
    assert {seats for seats, *_ in games_of(game)} == set(game.seat_counts)
    for seats, _, _, played in games_of(game):
        check_ending(game, seats, played)


@every_game
def test_other_seat_counts_are_refused(game):
    for seats in (game.seat_counts[0] - 1, game.seat_counts[-1] + 1):
        with pytest.raises(ValueError, match="cannot be played"):
            game.start(seats, game.options_type(), "seed")


@pytest.mark.parametrize("game", [GAMES["war"], GAMES["salute"]], ids=lambda game: game.key)
def test_every_problem_is_played_exactly_once(game):
    for _, options, _, played in games_of(game):
        for player in played[-1].after.players:
            assert sorted(play.card for play in player.plays) == list(range(options.rounds))


@pytest.mark.parametrize("key", ["thirty-eight", "quad", "beat-the-dealer"])
def test_each_card_is_in_exactly_one_place(key):
    game = GAMES[key]
    for seats, played in moves_of(game):
        options = played.after.options
        placed = [code for place in card_places(game, played.after) for code in place]
        whole = getattr(options, "deck", deck(face_cards=False, jokers=False))
        # Beat the Dealer keeps only the cards that can come into play in the round.
        count = 5 * seats + options.target_size if game.key == "beat-the-dealer" else len(whole)
        assert len(placed) == len(set(placed)) == count
        assert set(placed) <= set(whole)


@every_game
def test_saving_and_loading_loses_nothing(game):
    for _, played in moves_of(game):
        saved = game.dump(played.after)
        assert json.loads(json.dumps(saved)) == saved
        assert game.load(saved) == played.after


@every_game
def test_the_seed_and_the_stored_moves_replay(game):
    for seats, options, seed, played in games_of(game):
        state = game.start(seats, from_data(to_data(options), game.options_type), seed)
        for each in played:
            state, events = game.apply(state, each.seat, from_data(to_data(each.move), Move))
            assert (state, events) == (each.after, each.events)


@every_game
def test_reshuffling_what_a_seat_cannot_see_leaves_its_view(game):
    rng = Random(1)
    for seats, played in moves_of(game, every=2):
        for seat in (None, played.seat, (played.seat + 1) % seats):
            other = reshuffle_hidden(game, played.after, seat, rng)
            assert game.view(other, seat) == game.view(played.after, seat)


@every_game
def test_reshuffling_does_change_the_game(game):
    state = game.start(2, game.options_type(), "seed")
    other = reshuffle_hidden(game, state, 0, Random(1))
    assert card_places(game, other) != card_places(game, state)


@every_game
def test_nobody_else_sees_a_miss_or_a_hint(game):
    private = 0
    for seats, played in moves_of(game):
        match played.events:
            case [Hinted()] | [Answered(correct=False)]:
                private += 1
                for seat in {None, *range(seats)} - {played.seat}:
                    assert game.view(played.after, seat) == game.view(played.before, seat)
    assert private > 5


@every_game
def test_answers_are_numbered_and_only_a_right_one_is_undone_once(game):
    for seats, _, _, played in games_of(game):
        for seat in range(seats):
            events = [event for each in played if each.seat == seat for event in each.events]
            answers = [event for event in events if isinstance(event, Answered)]
            undone = [event.number for event in events if isinstance(event, Undone)]
            assert [answer.number for answer in answers] == list(range(1, len(answers) + 1))
            assert len(undone) == len(set(undone))
            assert all(answers[number - 1].correct for number in undone)


@every_game
def test_any_move_at_any_time_is_applied_or_refused_and_alters_no_state(game):
    assert {type(move) for move in ONE_OF_EACH_MOVE} == set(get_args(Move))
    for seats, played in moves_of(game, every=5):
        saved = game.dump(played.before)
        for move in ONE_OF_EACH_MOVE:
            for seat in (played.seat, (played.seat + 1) % seats):
                try:
                    game.apply(played.before, seat, move)
                except Refusal:
                    continue
                assert isinstance(move, PickSide) or seat in game.waiting_on(played.before)
                assert not isinstance(move, PlayCard | SetJokers | TakeStep | GiveAnswer)
                assert not isinstance(move, PlayProblem | SkipProblem)
        assert game.dump(played.before) == saved


@every_game
def test_no_move_is_taken_after_the_end_or_from_a_seat_that_is_not_there(game):
    seats, _, _, played = games_of(game)[0]
    for move in ONE_OF_EACH_MOVE:
        for state, seat, reason in [
            (played[-1].after, 0, Reason.GAME_OVER),
            (played[0].before, seats, Reason.NOT_YOUR_TURN),
            (played[0].before, -1, Reason.NOT_YOUR_TURN),
        ]:
            with pytest.raises(Refusal) as caught:
                game.apply(state, seat, move)
            assert caught.value.reason is reason


@pytest.mark.parametrize("game", list(GAMES.values())[1:], ids=lambda g: g.key)
def test_all_who_have_the_most_points_win(game):
    results = [game.result(played[-1].after) for *_, played in games_of(game)]
    for result in results:
        most = max(seat.points for seat in result)
        assert all((seat.outcome is Outcome.WON) == (seat.points == most) for seat in result)
