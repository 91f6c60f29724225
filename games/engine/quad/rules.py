from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from ..answers import Attempts
from ..arithmetic import Step, Value
from ..cards import draw_lot, shuffled
from ..deals import find_deal
from ..events import Event, TurnEnded
from ..game import SeatResult, check_seat_count, check_turn, most_points_win, with_seat
from ..hints import short_play
from ..moves import (
    AskHint,
    Deal,
    Finish,
    Move,
    Pass,
    Reading,
    SetJokers,
    TakeStep,
    TypeCalculation,
    is_resolved,
)
from ..notation import PLAIN
from ..pieces import fullest, trace
from ..refusals import Reason, Refusal
from ..resolving import resolve_calculation, resolve_step
from ..skills import Dealt, Practice, SkillDeal, deal_turns
from ..solver import Solution, most_cards
from ..storage import StateFormat, before_skills
from ..workspace import Work, Worked, refusing_in
from . import marking
from .computer import choose_move, matched_move
from .state import (
    BONUS_CARD,
    JOKER_VALUES,
    NEW_CARDS,
    Options,
    PastTurn,
    Phase,
    Player,
    State,
)
from .view import view

_FORMAT = StateFormat(State, [before_skills])
_Applied = tuple[State, tuple[Event, ...]]


class Quad:
    key = "quad"
    title = "Quad"
    seat_counts = range(2, 6)
    options_type = Options
    counts_cards = True
    hand_sizes = range(1, len(Options().deck) + 1)
    cards_judged = NEW_CARDS
    skill_for_each_seat = True

    best = staticmethod(most_cards)
    view = staticmethod(view)
    computer_move = staticmethod(choose_move)
    matched_move = staticmethod(matched_move)
    dump = staticmethod(_FORMAT.dump)
    load = staticmethod(_FORMAT.load)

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
            return _deal(self.start_dealt(dealt, options, seed=""), seat=0)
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

    def waiting_on(self, state: State) -> frozenset[int]:
        return state.waiting_on

    def resolve(self, state: State, seat: int, move: Move) -> Move:
        check_turn(seat, state.waiting_on)
        if state.phase is not Phase.BUILD or is_resolved(move):
            return move
        with refusing_in(state.players[seat].work.attempts.notation):
            return _resolve(state, seat, move)

    def apply(self, state: State, seat: int, move: Move) -> _Applied:
        move = self.resolve(state, seat, move)
        match state.phase, move:
            case Phase.SET_JOKERS, SetJokers(value):
                return _set_jokers(state, value), ()
            case Phase.DEAL, Deal():
                return _deal(state, seat), ()
            case Phase.BUILD, _:
                with refusing_in(state.players[seat].work.attempts.notation):
                    return _build(state, seat, move)
        raise Refusal(Reason.NOT_NOW)

    def turns_each(self, state: State) -> int:
        return state.turns_each

    def result(self, state: State) -> tuple[SeatResult, ...] | None:
        if state.phase is not Phase.OVER:
            return None
        return most_points_win([len(player.win_pile) for player in state.players])


def _set_jokers(state: State, value: int) -> State:
    if value not in JOKER_VALUES:
        lowest, highest = JOKER_VALUES[0], JOKER_VALUES[-1]
        raise Refusal(Reason.JOKER_VALUE_OUT_OF_RANGE, lowest=lowest, highest=highest)
    return replace(state, phase=Phase.DEAL, joker_value=value)


def _deal(state: State, seat: int) -> State:
    deal = state.deal
    work = state.players[seat].work.next_turn(deal.notation if deal else PLAIN)
    state, _ = _keep(state, seat, (work, ()))
    if deal:
        return replace(state, phase=Phase.BUILD, table=deal.cards, target=(deal.target,))
    dealt = NEW_CARDS + state.options.target_size
    return replace(
        state,
        phase=Phase.BUILD,
        table=state.table + state.deck[:NEW_CARDS],
        target=state.deck[NEW_CARDS:dealt],
        deck=state.deck[dealt:],
    )


def _resolve(state: State, seat: int, move: Move) -> Move:
    work, options = state.players[seat].work, state.options_for(seat)
    cards, target = state.cards(state.table), state.target_value
    match move:
        case TakeStep():
            return resolve_step(move, work, cards, options)
        case TypeCalculation():
            return resolve_calculation(move, work, cards, options, target)
        case AskHint(version=1):
            hint = work.next_hint(lambda: marking.best_play(state, state.table), target, options)
            return replace(move, meaning=hint)
        case AskHint():
            hint = work.next_hint(lambda: _simplest(state), target, options, cards, state.deal)
            return replace(move, meaning=hint)
    return move


def _build(state: State, seat: int, move: Move) -> _Applied:
    match move:
        case Finish():
            return _finish(state, seat)
        case Pass():
            return _end_turn(state, seat, used=(), steps=())
    worked = state.players[seat].work.apply(move, state.cards(state.table), state.options_for(seat))
    state, events = _keep(state, seat, worked)
    match move:
        case TypeCalculation(meaning=Reading(claims_target=True)) if not worked[0].missed:
            state, ended = _finish(state, seat)
            events += ended
    return state, events


def _keep(state: State, seat: int, worked: Worked) -> _Applied:
    work, events = worked
    player = replace(state.players[seat], work=work)
    return replace(state, players=with_seat(state.players, seat, player)), events


def _finish(state: State, seat: int) -> _Applied:
    work = state.players[seat].work
    cards, target = state.cards(state.table), state.target_value
    piece = fullest(work.pieces(cards), target)
    if piece is None:
        raise Refusal(Reason.TARGET_NOT_MADE, target=target)
    used, steps = trace(piece, cards, work.links)
    return _end_turn(state, seat, tuple(card.code for card in used), steps)


def _end_turn(state: State, seat: int, used: tuple[str, ...], steps: tuple[Step, ...]) -> _Applied:
    player = state.players[seat]
    attempts = player.work.attempts
    review = marking.review(state, seat, len(used), steps)
    ended = TurnEnded(
        number=attempts.turn,
        cards=state.values(state.table),
        played=state.values(used),
        target=state.target_value,
        steps=steps,
        achieved=Fraction(len(used)),
        best=Fraction(marking.size(review.best_of_new)),
        hint_stage=review.hint_stage,
        mark=review.mark if marking.is_a_test(state, review, steps) else None,
        deal=state.deal,
    )
    # A recap needs no sources, and an old game must replay to the very state that it stored.
    shown = tuple(replace(step, sources=None) for step in steps)
    won = used + state.target + (BONUS_CARD,) * state.bonus(state.table) if used else ()
    player = Player(
        work=Work(Attempts(attempts.turn, attempts.count)),
        win_pile=player.win_pile + won,
        last_turn=PastTurn(state.table, state.target, used, shown, review),
    )
    left = () if state.dealt else state.table + state.target
    table = tuple(code for code in left if code not in won)
    turns_taken = state.turns_taken + 1
    state = replace(
        state,
        phase=Phase.OVER if turns_taken == state.turns_each * len(state.players) else Phase.DEAL,
        players=with_seat(state.players, seat, player),
        turns_taken=turns_taken,
        table=table,
        leftovers=len(table),
        target=(),
    )
    return state, (ended,)


def _simplest(state: State) -> Solution | None:
    """The shortest play that earns full credit, which goes by the new cards alone."""
    best_of_new = marking.best_play(state, state.table[state.leftovers :])
    table, arithmetic = state.values(state.table), state.options.arithmetic
    return best_of_new or short_play(table, state.target_value, arithmetic)
