from msgspec import Struct

from ..arithmetic import Step, Value
from ..cards import Card
from ..notation import PLAIN, Notation
from ..pieces import Piece, fullest
from ..skills import SkillDeal
from ..workspace import Workspace
from .marking import lacks_the_math
from .state import NEW_CARDS, Options, Phase, Review, State


class Recap(Struct, frozen=True):
    """A turn that is over."""

    seat: int
    table: tuple[Card, ...]
    target_cards: tuple[Card, ...]
    target: Value
    used: tuple[Card, ...]
    steps: tuple[Step, ...]
    review: Review | None  # on the viewer's own turn only
    notation: Notation = PLAIN
    bonus: int = 0
    won: int | None = None  # in a race
    picked_up: int = 0

    @property
    def key(self) -> str:
        """Tells turns apart on the page. In a skill, the same target card can come twice."""
        return "-".join(card.code for card in (*self.target_cards, *self.table[-NEW_CARDS:]))

    @property
    def passed(self) -> bool:
        return not self.used

    @property
    def cards_won(self) -> int:
        if self.won is not None:
            return self.won
        return 0 if self.passed else len(self.used) + len(self.target_cards) + self.bonus


class View(Struct, frozen=True):
    seat: int | None
    options: Options  # the viewer's own, where seats differ in skill
    phase: Phase
    waiting_on: frozenset[int]
    player: int | None  # whose move it is
    dealer: int | None  # a race has none
    joker_value: int | None
    turn_number: int  # the lap of the table, from 1
    turns_each: int
    win_piles: tuple[int, ...]  # by seat
    table: tuple[Card, ...]  # leftovers first
    leftovers: int
    target_cards: tuple[Card, ...]
    target: Value | None
    workspace: Workspace | None  # the player's, while they build
    recaps: tuple[Recap, ...]  # oldest first: the viewer's last turn, and those since
    deal: SkillDeal | None = None  # in a skill, the one on the table
    bonus: int = 0  # cards that come with the target, to make up for a small deal
    worth: int = 0  # in a race, the cards that this deal can win
    has_missed: bool = False  # in a race, in this turn
    lacks_the_math: bool = False  # finishing now would earn no mark

    @property
    def notation(self) -> Notation:
        return self.deal.notation if self.deal else PLAIN

    @property
    def cards_to_win(self) -> int:
        """How many `Finish` would win."""
        piece = self.winning_piece
        return piece.card_count + len(self.target_cards) + self.bonus if piece else 0

    @property
    def winning_piece(self) -> Piece | None:
        """What `Finish` would claim."""
        if self.workspace is None or self.target is None or self.worth:
            return None
        return fullest(self.workspace.pieces, self.target)

    @property
    def target_made(self) -> bool:
        """Whether steps have led to the target, as opposed to a card happening to match it."""
        piece = self.winning_piece
        return piece is not None and piece.card is None


def view(state: State, seat: int | None) -> View:
    table = state.cards(state.table)
    workspace = None
    if state.phase is Phase.BUILD:
        work = state.players[state.seat_at(state.turns_taken)].work
        own = seat == state.player
        workspace = work.as_own(table, hints=state.options.hints) if own else work.as_watched(table)
    return View(
        seat=seat,
        options=state.options if seat is None else state.options_for(seat),
        phase=state.phase,
        waiting_on=state.waiting_on,
        player=state.player,
        dealer=state.dealer,
        joker_value=state.joker_value,
        turn_number=min(state.turns_each, state.turns_taken // len(state.players) + 1),
        turns_each=state.turns_each,
        win_piles=tuple(len(player.win_pile) for player in state.players),
        table=table,
        leftovers=state.leftovers,
        target_cards=state.cards(state.target),
        target=state.target_value if state.target else None,
        workspace=workspace,
        recaps=_recaps(state, seat),
        deal=state.deal if workspace else None,
        bonus=state.bonus(state.table) if workspace else 0,
        lacks_the_math=bool(workspace) and seat == state.player and lacks_the_math(state),
    )


def _recaps(state: State, viewer: int | None) -> tuple[Recap, ...]:
    recaps = []
    for turns_ago in range(1, len(state.players) + 1):
        seat = state.seat_at(state.turns_taken - turns_ago)
        if turn := state.players[seat].last_turn:
            deal = state.deal_at(state.turns_taken - turns_ago)
            recaps.append(
                Recap(
                    seat=seat,
                    table=state.cards(turn.table),
                    target_cards=state.cards(turn.target),
                    target=sum(state.values(turn.target)),
                    used=state.cards(turn.used),
                    steps=turn.steps,
                    review=turn.review if seat == viewer else None,
                    notation=deal.notation if deal else PLAIN,
                    bonus=state.bonus(turn.table),
                )
            )
        if seat == viewer:
            break
    return tuple(reversed(recaps))
