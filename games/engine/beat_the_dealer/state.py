from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from ..answers import Asking, Question, gap_question
from ..arithmetic import Value
from ..cards import Card, card
from ..hints import Stage
from ..marks import Scoring
from ..options import CalculationOptions
from ..skills import Dealt, SkillDeal
from ..solver import Solution
from ..workspace import Work

FIRST_CARDS = 2
MOST_CARDS = 5


class Options(CalculationOptions, frozen=True, kw_only=True):
    rounds: Annotated[int, Meta(ge=1, le=20)] = 8


class Phase(StrEnum):
    """Where one seat has got to in the round."""

    BUILD = auto()
    DISTANCE = auto()
    WAIT = auto()  # for the others to finish
    REVEAL = auto()
    OVER = auto()


class Review(Struct, frozen=True, rename={"hint_stage": "hint_level"}):
    """The coach's word on a round, for its player alone."""

    best: Solution
    best_distance: Fraction
    was_best: bool  # this hand could come no nearer
    stood_too_soon: bool
    hint_stage: int
    mark: Fraction
    skipped_math: bool = False  # a best play does the math that the turn is for, and this did not
    missed: bool = False  # a step, at its first try, where that counts

    @property
    def is_clean(self) -> bool:
        return not (self.missed or self.skipped_math or self.hint_stage >= Stage.SOLUTION)


class Player(Struct, frozen=True, omit_defaults=True):
    phase: Phase
    work: Work
    hand: tuple[str, ...]
    pile: tuple[str, ...]  # dealt in advance, so that a draw does not depend on who is quicker
    rounds_won: int = 0
    review: Review | None = None
    ready: bool = False  # has seen the reveal, and asked for the next round

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(map(card, self.hand))

    @property
    def values(self) -> tuple[Value, ...]:
        return tuple(held.value for held in self.cards)

    @property
    def result(self) -> Fraction:
        """What the player stood on, once they have."""
        return self.work.links[-1].result


class State(Struct, frozen=True):
    options: Options
    seed: str  # each round has a fresh shuffle
    round_number: int
    dealer: int
    target: tuple[str, ...]
    players: tuple[Player, ...]
    dealt: Dealt | None = None  # in a skill
    scoring: Scoring = Scoring.FIRST

    @property
    def target_value(self) -> Value:
        return sum(card(code).value for code in self.target)

    @property
    def waiting_on(self) -> frozenset[int]:
        return frozenset(
            seat
            for seat, player in enumerate(self.players)
            if player.phase not in (Phase.WAIT, Phase.OVER) and not player.ready
        )

    @property
    def revealed(self) -> bool:
        return self.players[0].phase in (Phase.REVEAL, Phase.OVER)

    @property
    def from_dealer(self) -> list[int]:
        seats = len(self.players)
        return [(self.dealer + step) % seats for step in range(seats)]

    @property
    def winners(self) -> list[int]:
        """Who won the round, once all have finished. The first of them deals next."""
        ranks = {seat: self.rank(seat) for seat in self.from_dealer}
        nearest = [seat for seat, rank in ranks.items() if rank == min(ranks.values())]
        return [self.dealer] if self.dealer in nearest else nearest

    @property
    def misses_count(self) -> bool:
        return self.scoring >= Scoring.FIRST_TRY and self.dealt is not None

    def rank(self, seat: int) -> tuple[bool, Fraction]:
        """The lowest wins. In a skill, a hand that was played cleanly beats any that was not."""
        review = self.players[seat].review
        return bool(self.misses_count and review and not review.is_clean), self.distance(seat)

    def deal(self, seat: int) -> SkillDeal | None:
        return self.dealt.seats[seat][self.round_number - 1] if self.dealt else None

    def distance(self, seat: int) -> Fraction:
        return abs(self.players[seat].result - self.target_value)

    def question(self, seat: int) -> Question:
        return gap_question(Asking.DISTANCE, self.players[seat].result, self.target_value)

    def unseen(self, seat: int) -> tuple[Value, ...]:
        """The values that the next card could have, for all that this seat knows."""
        seen = {*self.players[seat].hand, *self.target}
        deck = self.dealt.deck if self.dealt else self.options.deck
        return tuple(sorted(card(code).value for code in deck if code not in seen))
