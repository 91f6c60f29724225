from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from ..answers import Attempts
from ..arithmetic import Value
from ..cards import draw_lot, shuffled
from ..deals import find_deal
from ..events import Event, TurnEnded
from ..game import SeatResult, check_seat_count, check_turn, most_points_win, with_seat
from ..marks import Scoring
from ..moves import (
    AskHint,
    Deal,
    Finish,
    GiveAnswer,
    Move,
    TakeCard,
    TakeStep,
    TypeCalculation,
    is_resolved,
)
from ..notation import PLAIN
from ..refusals import Reason, Refusal
from ..resolving import resolve_answer, resolve_calculation, resolve_step
from ..skills import SKILLS, Dealt, Practice, SkillDeal, deal_rounds, opening_size
from ..solver import helpful_cards, nearest
from ..storage import StateFormat, before_skills
from ..workspace import Work, refusing_in
from . import marking
from .computer import choose_move, matched_move
from .state import FIRST_CARDS, MOST_CARDS, Options, Phase, Player, State
from .view import View, view

_FORMAT = StateFormat(State, [before_skills])
_Applied = tuple[State, tuple[Event, ...]]


class BeatTheDealer:
    key = "beat-the-dealer"
    title = "Beat the Dealer"
    seat_counts = range(2, 7)
    options_type = Options
    counts_cards = False
    hand_sizes = range(FIRST_CARDS, MOST_CARDS + 1)
    cards_judged = MOST_CARDS
    skill_for_each_seat = False
    dealt_type = Dealt

    best = staticmethod(nearest)
    view = staticmethod(view)
    computer_move = staticmethod(choose_move)
    matched_move = staticmethod(matched_move)
    dump = staticmethod(_FORMAT.dump)
    load = staticmethod(_FORMAT.load)

    def start(self, seats: int, options: Options, seed: str) -> State:
        check_seat_count(self, seats)
        if practice := options.practice:
            return self.start_dealt(self.deal([practice] * seats, options, seed), options, seed)
        return _first_round(seats, options, seed)

    def deal(self, practices: Sequence[Practice], options: Options, seed: str) -> Dealt:
        check_seat_count(self, len(practices))
        if any(practice != options.practice for practice in practices):
            raise ValueError(f"A table of {self.title} has one skill, which its options name.")
        return deal_rounds(practices[0], len(practices), options.rounds, MOST_CARDS, seed)

    def start_dealt(self, dealt: Dealt, options: Options, seed: str) -> State:
        return _first_round(len(dealt.seats), options, seed, dealt)

    def start_from(self, cards: Sequence[Value], target: Value, options: Options) -> State:
        if not FIRST_CARDS <= len(cards) <= MOST_CARDS:
            raise ValueError(f"A hand has from {FIRST_CARDS} to {MOST_CARDS} cards.")
        options = replace(options, rounds=1)
        if practice := options.practice:
            dealt = Dealt(((SkillDeal.of(practice, cards, target),),))
            state = self.start_dealt(dealt, options, seed="")
            return _change(state, 0, hand=dealt.seats[0][0].cards, pile=())
        deal = find_deal(cards, target, options, joker_values=[1])
        player = Player(Phase.BUILD, Work(Attempts(turn=1)), hand=deal.cards, pile=())
        return State(options, "", round_number=1, dealer=0, target=deal.target, players=(player,))

    def scored_by(self, opening: State, scoring: Scoring, seed: str) -> State:
        return replace(opening, scoring=scoring)

    def odds(self, view: View) -> tuple[int, int] | None:
        if view.review is None or len(view.hand) == MOST_CARDS or not view.unseen:
            return None
        hand = [card.value for card in view.hand]
        helpful = helpful_cards(hand, view.unseen, view.target, view.options.arithmetic)
        return helpful, len(view.unseen)

    def waiting_on(self, state: State) -> frozenset[int]:
        return state.waiting_on

    def resolve(self, state: State, seat: int, move: Move) -> Move:
        check_turn(seat, state.waiting_on)
        if is_resolved(move):
            return move
        with refusing_in(state.players[seat].work.attempts.notation):
            return _resolve(state, seat, move)

    def apply(self, state: State, seat: int, move: Move) -> _Applied:
        move, player = self.resolve(state, seat, move), state.players[seat]
        match player.phase, move:
            case Phase.BUILD, TakeCard():
                return _take_card(state, seat)
            case Phase.BUILD, Finish():
                return _stand(state, seat)
            case Phase.BUILD, _:
                work, events = player.work.apply(
                    move, player.cards, state.options, state.target_value
                )
                return _change(state, seat, work=work), events
            case Phase.DISTANCE, GiveAnswer():
                return _answer(state, seat, move)
            case Phase.REVEAL, Deal():
                state = _change(state, seat, ready=True)
                return state if state.waiting_on else _next_round(state, state.winners[0]), ()
        raise Refusal(Reason.NOT_NOW)

    def turns_each(self, state: State) -> int:
        return state.options.rounds

    def result(self, state: State) -> tuple[SeatResult, ...] | None:
        if state.players[0].phase is not Phase.OVER:
            return None
        return most_points_win([player.rounds_won for player in state.players])


def _first_round(seats: int, options: Options, seed: str, dealt: Dealt | None = None) -> State:
    players = (Player(Phase.WAIT, Work(Attempts()), hand=(), pile=()),) * seats
    empty = State(options, seed, round_number=0, dealer=0, target=(), players=players, dealt=dealt)
    return _next_round(empty, dealer=draw_lot(seats, seed, "dealer"))


def _cards_for(state: State, number: int) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """A round's target, and each seat's share of the cards."""
    if state.dealt:
        deals = [deals[number - 1] for deals in state.dealt.seats]
        return (deals[0].target,), [deal.cards for deal in deals]
    deck = shuffled(state.options.deck, state.seed, f"round {number}")
    target, deck = deck[: state.options.target_size], deck[state.options.target_size :]
    seats = range(len(state.players))
    return target, [deck[seat * MOST_CARDS : (seat + 1) * MOST_CARDS] for seat in seats]


def _next_round(state: State, dealer: int) -> State:
    number = state.round_number + 1
    target, shares = _cards_for(state, number)
    held = opening_size(SKILLS[state.options.skill]) if state.dealt else FIRST_CARDS
    notation = state.dealt.seats[0][0].notation if state.dealt else PLAIN
    players = []
    for player, share in zip(state.players, shares, strict=True):
        hand, pile = share[:held], share[held:]
        players.append(
            Player(Phase.BUILD, player.work.next_turn(notation), hand, pile, player.rounds_won)
        )
    return replace(state, round_number=number, dealer=dealer, target=target, players=tuple(players))


def _take_card(state: State, seat: int) -> _Applied:
    player = state.players[seat]
    if not player.pile:
        raise Refusal(Reason.NO_MORE_CARDS)
    hand, pile = player.hand + player.pile[:1], player.pile[1:]
    work, events = player.work.with_another_card(state.options)
    return _change(state, seat, hand=hand, pile=pile, work=work), events


def _resolve(state: State, seat: int, move: Move) -> Move:
    player, options, target = state.players[seat], state.options, state.target_value
    best = partial(marking.best_play, state, seat)
    match player.phase, move:
        case Phase.BUILD, TakeStep():
            return resolve_step(move, player.work, player.cards, options)
        case Phase.BUILD, TypeCalculation():
            return resolve_calculation(move, player.work, player.cards, options)
        case Phase.BUILD, AskHint(version=1):
            return replace(move, meaning=player.work.next_hint(best, target, options))
        case Phase.BUILD, AskHint():
            hint = player.work.next_hint(best, target, options, player.cards, state.deal(seat))
            hint = replace(hint, take_card=marking.should_take_a_card(state, seat))
            return replace(move, meaning=hint)
        case Phase.DISTANCE, GiveAnswer():
            return resolve_answer(move, state.question(seat))
    return move


def _stand(state: State, seat: int) -> _Applied:
    player = state.players[seat]
    built = player.work.as_watched(player.cards)
    if len(built.pieces) > 1:
        raise Refusal(Reason.CARDS_LEFT_OVER)
    review = marking.review(state, seat)
    ended = TurnEnded(
        number=state.round_number,
        cards=player.values,
        played=player.values,
        target=state.target_value,
        steps=built.steps,
        achieved=state.distance(seat),
        best=review.best_distance,
        hint_stage=review.hint_stage,
        mark=review.mark,
        deal=state.deal(seat),
    )
    # The distance is a question of its own, and a hint would give it away.
    attempts = replace(player.work.attempts, misses={}, feedback=None)
    work = Work(attempts, player.work.entries)
    return _change(state, seat, phase=Phase.DISTANCE, work=work, review=review), (ended,)


def _answer(state: State, seat: int, move: GiveAnswer) -> _Applied:
    work = state.players[seat].work
    attempts, answered = work.attempts.answer(state.question(seat), move)
    phase = Phase.WAIT if answered.correct else Phase.DISTANCE
    state = _change(state, seat, phase=phase, work=replace(work, attempts=attempts))
    return state if state.waiting_on else _reveal(state), (answered,)


def _reveal(state: State) -> State:
    phase = Phase.OVER if state.round_number == state.options.rounds else Phase.REVEAL
    winners = state.winners
    players = tuple(
        replace(player, phase=phase, rounds_won=player.rounds_won + (seat in winners))
        for seat, player in enumerate(state.players)
    )
    return replace(state, players=players)


def _change(state: State, seat: int, **changes: Any) -> State:
    player = replace(state.players[seat], **changes)
    return replace(state, players=with_seat(state.players, seat, player))
