from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from ..answers import Attempts
from ..arithmetic import Value
from ..cards import draw_lot, shuffled
from ..deals import find_deal
from ..events import Event
from ..game import SeatResult, Strength, check_seat_count, check_turn, most_points_win
from ..marks import Scoring
from ..moves import (
    Move,
)
from ..rival import Record
from ..skills import Dealt, Practice, SkillDeal, deal_turns
from ..solver import most_cards
from ..storage import StateFormat, before_skills
from ..workspace import Work
from . import race, turns
from .computer import choose_move, matched_move
from .race import Race
from .state import (
    JOKER_VALUES,
    NEW_CARDS,
    Options,
    Phase,
    Player,
    State,
)
from .view import View, view

_FORMAT = StateFormat(State, [before_skills])
_RACE_FORMAT = StateFormat(Race)


class Quad:
    """A position is a `State`, whose players take turns, or in a skill a `Race`."""

    key = "quad"
    title = "Quad"
    seat_counts = range(2, 6)
    options_type = Options
    counts_cards = True
    hand_sizes = range(1, len(Options().deck) + 1)
    cards_judged = NEW_CARDS
    skill_for_each_seat = True
    dealt_type = Dealt

    best = staticmethod(most_cards)

    def start(self, seats: int, options: Options, seed: str) -> State:
        check_seat_count(self, seats)
        if practice := options.practice:
            return self.start_dealt(self.deal([practice] * seats, options, seed), options, seed)
        return State(
            options=options,
            phase=Phase.SET_JOKERS if options.joker_value is None else Phase.DEAL,
            dealer=draw_lot(seats, seed, "dealer"),
            joker_value=options.joker_value,
            turns_each=len(options.deck) // (seats * (NEW_CARDS + options.target_size)),
            deck=shuffled(options.deck, seed, "deal"),
            players=(Player(Work(Attempts())),) * seats,
        )

    def deal(self, practices: Sequence[Practice], options: Options, seed: str) -> Dealt:
        check_seat_count(self, len(practices))
        for practice in practices:
            practice.check_for_building()
        return deal_turns(practices, options.turns, seed)

    def start_dealt(self, dealt: Dealt, options: Options, seed: str) -> State:
        seats = len(dealt.seats)
        return State(
            options=options,
            phase=Phase.DEAL,
            dealer=draw_lot(seats, seed, "dealer"),
            joker_value=None,
            turns_each=len(dealt.seats[0]),
            deck=(),
            players=(Player(Work(Attempts())),) * seats,
            dealt=dealt,
        )

    def start_from(self, cards: Sequence[Value], target: Value, options: Options) -> State:
        if not cards:
            raise ValueError("A deal needs at least one card.")
        if practice := options.practice:
            if len(cards) > NEW_CARDS:
                raise ValueError(f"A skill's deal has at most {NEW_CARDS} cards.")
            dealt = Dealt(((SkillDeal.of(practice, cards, target),),))
            return turns.deal_turn(self.start_dealt(dealt, options, seed=""), seat=0)
        jokers = JOKER_VALUES if options.joker_value is None else [options.joker_value]
        deal = find_deal(cards, target, options, jokers)
        return State(
            options=options,
            phase=Phase.BUILD,
            dealer=0,
            joker_value=deal.joker_value,
            turns_each=1,
            deck=(),
            players=(Player(Work(Attempts(turn=1))),),
            table=deal.cards,
            target=deal.target,
        )

    def scored_by(self, opening: State, scoring: Scoring, seed: str) -> State | Race:
        opening = replace(opening, scoring=scoring)
        is_race = scoring >= Scoring.FIRST_TRY and opening.dealt and len(opening.players) > 1
        return race.start(opening, seed) if is_race else opening

    def waiting_on(self, state: State | Race) -> frozenset[int]:
        return state.waiting_on

    def resolve(self, state: State | Race, seat: int, move: Move) -> Move:
        if isinstance(state, Race):
            check_turn(seat, state.waiting_on)
            return turns.resolve(state.lanes[seat], 0, move)
        return turns.resolve(state, seat, move)

    def apply(self, state: State | Race, seat: int, move: Move) -> tuple[Any, tuple[Event, ...]]:
        if isinstance(state, Race):
            return race.apply(state, seat, self.resolve(state, seat, move))
        return turns.apply(state, seat, move)

    def view(self, state: State | Race, seat: int | None) -> View:
        return race.view(state, seat) if isinstance(state, Race) else view(state, seat)

    def turns_each(self, state: State | Race) -> int:
        return (state.lanes[0] if isinstance(state, Race) else state).turns_each

    def result(self, state: State | Race) -> tuple[SeatResult, ...] | None:
        return None if state.waiting_on else most_points_win(self.view(state, None).win_piles)

    def computer_move(self, view: View, strength: Strength, rng: Random) -> Move:
        return (race.choose_move if view.worth else choose_move)(view, strength, rng)

    def matched_move(self, view: View, record: Record, rng: Random) -> Move:
        return (race.matched_move if view.worth else matched_move)(view, record, rng)

    def dump(self, state: State | Race) -> dict[str, Any]:
        return _RACE_FORMAT.dump(state) if isinstance(state, Race) else _FORMAT.dump(state)

    def load(self, data: dict[str, Any]) -> State | Race:
        return _RACE_FORMAT.load(data) if "lanes" in data else _FORMAT.load(data)
