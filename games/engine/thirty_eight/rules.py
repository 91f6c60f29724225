from typing import Any, cast

from msgspec.structs import replace

from ..answers import Asking, Attempts, Question
from ..cards import card, deck, shuffled
from ..events import Event, TurnEnded
from ..game import Outcome, SeatResult, check_seat_count, check_turn, with_seat
from ..moves import Cut, GiveAnswer, Move, PickSide, PlayCard, Side
from ..refusals import Reason, Refusal
from ..resolving import resolve_answer
from ..storage import StateFormat
from .computer import choose_move
from .state import LINE, ROUNDS, Mode, Options, Phase, Player, State
from .view import view

_DECK = deck(face_cards=False, jokers=False)
_FORMAT = StateFormat(State)


class ThirtyEight:
    key = "thirty-eight"
    title = "38"
    seat_counts = range(2, 3)
    options_type = Options

    view = staticmethod(view)
    computer_move = staticmethod(choose_move)
    dump = staticmethod(_FORMAT.dump)
    load = staticmethod(_FORMAT.load)

    def start(self, seats: int, options: Options, seed: str) -> State:
        check_seat_count(self, seats)
        phase = Phase.CUT if options.mode is Mode.COMPETITIVE else Phase.PICK_SIDE
        return State(options, seed, phase, shuffled(_DECK, seed, "deal"), (Player(Attempts()),) * 2)

    def waiting_on(self, state: State) -> frozenset[int]:
        return state.waiting_on

    def resolve(self, state: State, seat: int, move: Move) -> Move:
        if isinstance(move, GiveAnswer) and move.meaning is None and self.is_asked(state, seat):
            return resolve_answer(move, cast(Question, state.question(seat)))
        return move

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, tuple[Event, ...]]:
        # Partners who disagree wait on the one who picked first, but either may give way.
        agreeing = state.phase is Phase.PICK_SIDE and state.options.mode is Mode.COOPERATIVE
        check_turn(seat, frozenset(range(2)) if agreeing else state.waiting_on)
        move = self.resolve(state, seat, move)
        match state.phase, move:
            case Phase.CUT, Cut():
                return _cut(state, seat), ()
            case Phase.PICK_SIDE, PickSide(side):
                return (_propose if agreeing else _pick)(state, seat, side), ()
            case Phase.PLAY, PlayCard(code):
                return _play(state, seat, code)
            case Phase.SCORE, GiveAnswer():
                return _answer(state, seat, move)
        raise Refusal(Reason.NOT_NOW)

    def turns_each(self, state: State) -> int:
        return ROUNDS

    def questions_per_turn(self, state: State) -> int:
        return 0 if state.options.site_scores else 2  # the difference and the total

    def is_asked(self, state: State, seat: int) -> bool:
        return state.players[seat].asked is not None

    def result(self, state: State) -> tuple[SeatResult, ...] | None:
        if state.phase is not Phase.OVER:
            return None
        total = state.total
        return tuple(
            SeatResult(_outcome(total, player.side, state.options.mode), total, player.side)
            for player in state.players
        )


def _cut(state: State, seat: int) -> State:
    code = shuffled(_DECK, state.seed, f"cut {len(state.tied_cuts)}")[seat]
    state = _change(state, seat, cut=code)
    cuts = tuple(player.cut for player in state.players if player.cut)
    if len(cuts) < 2:
        return state
    first, second = (card(cut).value for cut in cuts)
    if first != second:
        return replace(state, phase=Phase.PICK_SIDE, picker=0 if first > second else 1)
    players = tuple(replace(player, cut=None) for player in state.players)
    return replace(state, players=players, tied_cuts=(*state.tied_cuts, cuts))


def _pick(state: State, seat: int, side: Side) -> State:
    opposite = Side.UNDER if side is Side.OVER else Side.OVER
    return _next_round(_change(_change(state, seat, side=side), 1 - seat, side=opposite))


def _propose(state: State, seat: int, side: Side) -> State:
    state = _change(state, seat, side=side)
    if state.players[1 - seat].side is side:
        return _next_round(state)
    return replace(state, picker=1 - seat)


def _next_round(state: State) -> State:
    if len(state.reveals) == ROUNDS:
        return replace(state, phase=Phase.OVER)
    players = tuple(
        replace(player, hand=state.deck[2 * seat : 2 * seat + 2])
        for seat, player in enumerate(state.players)
    )
    return replace(state, phase=Phase.PLAY, picker=None, players=players, deck=state.deck[4:])


def _play(state: State, seat: int, code: str) -> tuple[State, tuple[Event, ...]]:
    player = state.players[seat]
    if code not in player.hand:
        raise Refusal(Reason.NO_SUCH_CARD)
    attempts = player.attempts.next_turn()
    values = tuple(card(held).value for held in player.hand)
    state = _change(state, seat, committed=code, attempts=attempts)
    ended = TurnEnded(attempts.turn, values, (card(code).value,))
    return state if state.waiting_on else _reveal(state), (ended,)


def _reveal(state: State) -> State:
    reveal = tuple(player.committed for player in state.players if player.committed)
    unplayed = tuple(code for player in state.players for code in player.hand if code not in reveal)
    asked = None if state.options.site_scores else Asking.DIFFERENCE
    state = replace(
        state,
        phase=Phase.SCORE,
        players=tuple(
            replace(player, hand=(), committed=None, asked=asked) for player in state.players
        ),
        reveals=(*state.reveals, reveal),
        discards=state.discards + unplayed,
    )
    return state if asked else _next_round(state)


def _answer(state: State, seat: int, move: GiveAnswer) -> tuple[State, tuple[Event, ...]]:
    question = state.question(seat)
    assert question is not None
    attempts, answered = state.players[seat].attempts.answer(question, move)
    following = Asking.TOTAL if question.kind is Asking.DIFFERENCE else None
    asked = following if answered.correct else question.kind
    state = _change(state, seat, attempts=attempts, asked=asked)
    return state if state.waiting_on else _next_round(state), (answered,)


def _outcome(total: int, side: Side | None, mode: Mode) -> Outcome:
    if total == LINE:
        return Outcome.PUSH if mode is Mode.COMPETITIVE else Outcome.LOST
    return Outcome.WON if side is (Side.OVER if total > LINE else Side.UNDER) else Outcome.LOST


def _change(state: State, seat: int, **changes: Any) -> State:
    player = replace(state.players[seat], **changes)
    return replace(state, players=with_seat(state.players, seat, player))
