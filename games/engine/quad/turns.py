"""The moves of Quad, taken in turns."""

from fractions import Fraction

from msgspec.structs import replace

from ..answers import Attempts
from ..arithmetic import Step
from ..events import Event, TurnEnded
from ..game import check_turn, with_seat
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
from ..solver import Solution
from ..workspace import Work, Worked, refusing_in
from . import marking
from .state import (
    BONUS_CARD,
    JOKER_VALUES,
    NEW_CARDS,
    PastTurn,
    Phase,
    Player,
    State,
)

Applied = tuple[State, tuple[Event, ...]]


def resolve(state: State, seat: int, move: Move) -> Move:
    check_turn(seat, state.waiting_on)
    if state.phase is not Phase.BUILD or is_resolved(move):
        return move
    with refusing_in(state.players[seat].work.attempts.notation):
        return _resolve(state, seat, move)


def apply(state: State, seat: int, move: Move) -> Applied:
    move = resolve(state, seat, move)
    match state.phase, move:
        case Phase.SET_JOKERS, SetJokers(value):
            return _set_jokers(state, value), ()
        case Phase.DEAL, Deal():
            return deal_turn(state, seat), ()
        case Phase.BUILD, _:
            with refusing_in(state.players[seat].work.attempts.notation):
                return _build(state, seat, move)
    raise Refusal(Reason.NOT_NOW)


def _set_jokers(state: State, value: int) -> State:
    if value not in JOKER_VALUES:
        lowest, highest = JOKER_VALUES[0], JOKER_VALUES[-1]
        raise Refusal(Reason.JOKER_VALUE_OUT_OF_RANGE, lowest=lowest, highest=highest)
    return replace(state, phase=Phase.DEAL, joker_value=value)


def deal_turn(state: State, seat: int) -> State:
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


def _build(state: State, seat: int, move: Move) -> Applied:
    match move:
        case Finish():
            return _finish(state, seat)
        case Pass():
            return _end_turn(state, seat, used=(), steps=())
    cards, options = state.cards(state.table), state.options_for(seat)
    worked = state.players[seat].work.apply(move, cards, options, state.target_value)
    state, events = _keep(state, seat, worked)
    match move:
        case TypeCalculation(meaning=Reading(claims_target=True)) if not worked[0].missed:
            state, ended = _finish(state, seat)
            events += ended
    return state, events


def _keep(state: State, seat: int, worked: Worked) -> Applied:
    work, events = worked
    player = replace(state.players[seat], work=work)
    return replace(state, players=with_seat(state.players, seat, player)), events


def _finish(state: State, seat: int) -> Applied:
    work = state.players[seat].work
    cards, target = state.cards(state.table), state.target_value
    piece = fullest(work.pieces(cards), target)
    if piece is None:
        raise Refusal(Reason.TARGET_NOT_MADE, target=target)
    used, steps = trace(piece, cards, work.links)
    return _end_turn(state, seat, tuple(card.code for card in used), steps)


def _end_turn(state: State, seat: int, used: tuple[str, ...], steps: tuple[Step, ...]) -> Applied:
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
