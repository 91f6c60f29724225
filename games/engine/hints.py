"""Hints, in three stages."""

from enum import IntEnum
from fractions import Fraction

from msgspec import Struct

from .arithmetic import Step, Value
from .solver import Solution


class Stage(IntEnum):
    GOAL = 1  # how many cards can be used, or how near one can get
    FIRST_STEP = 2
    SOLUTION = 3


class Hint(Struct, frozen=True, omit_defaults=True):
    """What a seat has been told. Its steps start from the bare cards."""

    level: Stage
    card_count: int  # 0 when the target cannot be made
    distance: Fraction
    steps: tuple[Step, ...] = ()  # none at the last stage if one card is the solution

    @property
    def is_last(self) -> bool:
        return self.level is Stage.SOLUTION or self.card_count == 0

    @property
    def next_stage(self) -> Stage:
        """A solution of one step has no first step to give apart from the whole."""
        has_first_step = self.level is Stage.GOAL and self.card_count > 2
        return Stage.FIRST_STEP if has_first_step else Stage.SOLUTION


def next_hint(shown: Hint | None, best: Solution | None, target: Value) -> Hint:
    if best is None:
        return Hint(Stage.GOAL, 0, Fraction(0))
    card_count, distance = len(best.cards), abs(Fraction(best.value) - target)
    if shown is None:
        return Hint(Stage.GOAL, card_count, distance)
    if shown.next_stage is Stage.FIRST_STEP:
        return Hint(Stage.FIRST_STEP, card_count, distance, best.steps[:1])
    return Hint(Stage.SOLUTION, card_count, distance, best.steps)
