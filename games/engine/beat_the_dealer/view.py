from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from ..answers import Feedback, Question
from ..arithmetic import Step, Value
from ..cards import Card, card
from ..notation import PLAIN, Notation
from ..skills import Fact
from ..workspace import Workspace
from .state import Options, Phase, Review, State


class Showing(Struct, frozen=True):
    """One seat's calculation, at the reveal."""

    seat: int
    cards: tuple[Card, ...]
    steps: tuple[Step, ...]
    result: Fraction
    distance: Fraction
    won: bool
    is_behind: bool  # it was not played cleanly, where that counts


class View(Struct, frozen=True):
    seat: int | None
    options: Options
    phase: Phase  # an onlooker waits until the reveal
    waiting_on: frozenset[int]
    round_number: int
    dealer: int
    rounds_won: tuple[int, ...]  # by seat
    target_cards: tuple[Card, ...]
    target: Value
    reveal: tuple[Showing, ...]  # the dealer's first
    next_dealer: int | None  # known at the reveal, if a round is to follow
    hand: tuple[Card, ...] = ()
    unseen: tuple[Value, ...] = ()
    can_take: bool = False
    workspace: Workspace | None = None
    question: Question | None = None
    feedback: Feedback | None = None  # on the last answer, be it a step or the distance
    review: Review | None = None  # once the distance is in
    notation: Notation = PLAIN
    fact: Fact | None = None  # the focus that the round was dealt for
    misses_count: bool = False
    has_missed: bool = False  # in this round

    @property
    def dealer_won_a_tie(self) -> bool:
        ranks = [(shown.is_behind, shown.distance) for shown in self.reveal]
        return bool(ranks) and self.reveal[0].won and ranks[0] in ranks[1:]

    @property
    def can_finish(self) -> bool:
        workspace = self.workspace
        return self.phase is Phase.BUILD and workspace is not None and len(workspace.pieces) == 1


def view(state: State, seat: int | None) -> View:
    phase = state.players[0].phase if state.revealed else Phase.WAIT
    winners = state.winners if state.revealed else []
    deal = state.deal(0)
    public = View(
        seat=seat,
        options=state.options,
        phase=phase,
        waiting_on=state.waiting_on,
        round_number=state.round_number,
        dealer=state.dealer,
        rounds_won=tuple(player.rounds_won for player in state.players),
        target_cards=tuple(map(card, state.target)),
        target=state.target_value,
        reveal=tuple(_show(state, number, winners) for number in state.from_dealer)
        if winners
        else (),
        next_dealer=winners[0] if phase is Phase.REVEAL else None,
        notation=deal.notation if deal else PLAIN,
        fact=deal.fact if deal else None,
        misses_count=state.misses_count,
    )
    if seat is None:
        return public
    me = state.players[seat]
    hand = me.cards
    building, asked = me.phase is Phase.BUILD, me.phase is Phase.DISTANCE
    return replace(
        public,
        phase=me.phase,
        hand=hand,
        unseen=state.unseen(seat),
        can_take=building and bool(me.pile),
        workspace=me.work.as_own(hand, hints=building and state.options.hints),
        question=state.question(seat) if asked else None,
        feedback=me.work.attempts.feedback,
        review=None if asked else me.review,
        has_missed=building and bool(me.work.attempts.misses),
    )


def _show(state: State, seat: int, winners: list[int]) -> Showing:
    player = state.players[seat]
    cards = player.cards
    steps = player.work.as_watched(cards).steps
    is_behind, distance = state.rank(seat)
    return Showing(seat, cards, steps, player.result, distance, seat in winners, is_behind)
