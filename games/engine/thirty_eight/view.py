from typing import ClassVar

from msgspec import Struct

from ..answers import Asking, Feedback, Question
from ..cards import Card, card
from ..moves import Side
from ..notation import PLAIN, Notation
from .state import ROUNDS, Options, Phase, State, difference


class Round(Struct, frozen=True):
    """A round whose cards have turned up. A result is None until the viewer has entered it."""

    number: int
    cards: tuple[Card, ...]  # by seat
    difference: int | None
    total: int | None


class PlayerView(Struct, frozen=True):
    seat: int
    cut: Card | None
    side: Side | None
    has_committed: bool


class View(Struct, frozen=True):
    notation: ClassVar[Notation] = PLAIN

    seat: int | None
    options: Options
    phase: Phase
    waiting_on: frozenset[int]
    players: tuple[PlayerView, ...]
    tied_cut: tuple[Card, ...]  # the last cut, by seat, if it was equal and is being done again
    round_number: int  # 0 before the first hands
    rounds: tuple[Round, ...]
    total: int  # the last that the viewer may know
    hand: tuple[Card, ...] = ()
    committed: Card | None = None  # still in `hand`
    question: Question | None = None
    feedback: Feedback | None = None

    @property
    def reveal(self) -> Round | None:
        """The round being scored, or else the last one."""
        return self.rounds[-1] if self.rounds else None

    @property
    def side(self) -> Side | None:
        return None if self.seat is None else self.players[self.seat].side


def view(state: State, seat: int | None) -> View:
    rounds = _rounds(state, seat)
    tied = state.tied_cuts[-1] if state.tied_cuts and state.phase is Phase.CUT else ()
    me = None if seat is None else state.players[seat]
    return View(
        seat=seat,
        options=state.options,
        phase=state.phase,
        waiting_on=state.waiting_on,
        players=tuple(
            PlayerView(number, _card(player.cut), player.side, player.committed is not None)
            for number, player in enumerate(state.players)
        ),
        tied_cut=tuple(map(card, tied)),
        round_number=min(ROUNDS, len(rounds) + (state.phase is Phase.PLAY)),
        rounds=rounds,
        total=next((played.total for played in reversed(rounds) if played.total is not None), 0),
        hand=tuple(map(card, me.hand)) if me else (),
        committed=_card(me.committed) if me else None,
        question=None if seat is None else state.question(seat),
        feedback=me.attempts.feedback if me else None,
    )


def _rounds(state: State, seat: int | None) -> tuple[Round, ...]:
    # The players can see the projector, so an onlooker knows only what both of them do.
    players = state.players if seat is None else (state.players[seat],)
    owed = {player.asked for player in players} - {None}
    rounds = []
    total = 0
    for number, reveal in enumerate(state.reveals, 1):
        scored = difference(reveal)
        total += scored
        open_round = bool(owed) and number == len(state.reveals)
        rounds.append(
            Round(
                number,
                tuple(map(card, reveal)),
                None if open_round and Asking.DIFFERENCE in owed else scored,
                None if open_round else total,
            )
        )
    return tuple(rounds)


def _card(code: str | None) -> Card | None:
    return None if code is None else card(code)
