from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from ..arithmetic import Step, Value
from ..cards import Card, card
from ..marks import Scoring
from ..options import CalculationOptions
from ..skills import Dealt, SkillDeal
from ..solver import Solution
from ..workspace import Work

NEW_CARDS = 4
BONUS_CARD = "back"  # won face down
JOKER_VALUES = range(1, 15)


class Options(CalculationOptions, frozen=True, kw_only=True):
    # None leaves it to the dealer.
    joker_value: Annotated[int, Meta(ge=JOKER_VALUES[0], le=JOKER_VALUES[-1])] | None = None
    turns: Annotated[int, Meta(ge=1, le=20)] = 5  # each, in a skill; a real deck runs out by itself


class Phase(StrEnum):
    SET_JOKERS = auto()
    DEAL = auto()
    BUILD = auto()
    OVER = auto()


class Review(Struct, frozen=True, rename={"hint_stage": "hint_level"}):
    """The coach's word on a turn, for its player alone."""

    best: Solution | None  # from the whole table; None if the target could not be made
    best_of_new: Solution | None  # from the new cards, which is what the mark goes by
    was_best: bool  # no play would have won more
    hint_stage: int
    mark: Fraction
    skipped_math: bool = False  # a best play does the math that the turn is for, and this did not


class PastTurn(Struct, frozen=True):
    table: tuple[str, ...]
    target: tuple[str, ...]
    used: tuple[str, ...]  # none after a pass
    steps: tuple[Step, ...]
    review: Review


class Player(Struct, frozen=True, omit_defaults=True):
    work: Work
    win_pile: tuple[str, ...] = ()
    last_turn: PastTurn | None = None


class State(Struct, frozen=True):
    options: Options
    phase: Phase
    dealer: int
    joker_value: int | None
    turns_each: int
    deck: tuple[str, ...]
    players: tuple[Player, ...]
    turns_taken: int = 0
    table: tuple[str, ...] = ()
    leftovers: int = 0  # how many of the table's cards were there before this turn
    target: tuple[str, ...] = ()
    dealt: Dealt | None = None  # in a skill, which has no deck, jokers or leftovers
    scoring: Scoring = Scoring.FIRST

    @property
    def deal(self) -> SkillDeal | None:
        """A skill's deal for the turn that is being played, or is next."""
        return self.deal_at(self.turns_taken)

    @property
    def target_value(self) -> Value:
        return sum(self.values(self.target))

    @property
    def player(self) -> int | None:
        """The seat whose move it is."""
        if self.phase is Phase.OVER:
            return None
        return self.dealer if self.phase is Phase.SET_JOKERS else self.seat_at(self.turns_taken)

    @property
    def waiting_on(self) -> frozenset[int]:
        return frozenset(() if self.player is None else (self.player,))

    def seat_at(self, turn: int) -> int:
        """Who takes this turn of the game, counting from 0."""
        return (self.dealer + 1 + turn) % len(self.players)

    def deal_at(self, turn: int) -> SkillDeal | None:
        if self.dealt is None:
            return None
        return self.dealt.seats[self.seat_at(turn)][turn // len(self.players)]

    def options_for(self, seat: int) -> Options:
        if self.dealt is None:
            return self.options
        deal = self.dealt.seats[seat][0]
        return self.options.for_skill(deal.skill, deal.step)

    def bonus(self, table: tuple[str, ...]) -> int:
        """The extra cards that a small deal wins, so that every full solution is worth the same."""
        if self.dealt is None:
            return 0
        return max(len(deal.cards) for deals in self.dealt.seats for deal in deals) - len(table)

    def cards(self, codes: tuple[str, ...]) -> tuple[Card, ...]:
        # No card is dealt until the jokers have a value.
        return tuple(card(code, self.joker_value or 0) for code in codes)

    def values(self, codes: tuple[str, ...]) -> tuple[Value, ...]:
        return tuple(held.value for held in self.cards(codes))
