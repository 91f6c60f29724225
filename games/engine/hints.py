"""Hints, in three stages."""

from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from .arithmetic import Arithmetic, Step, Value, exact
from .demands import does_the_math
from .skills import SkillDeal
from .skills.skill import is_padding
from .solver import Solution, most_cards, solution_using

# Plays that are short enough to hint at, by their cards. A lone card comes last: it is no sum.
_SHORT_PLAYS = (2, 3, 4, 5, 1)


class Stage(IntEnum):
    GOAL = 1  # how many cards can be used or how near one can get, and which to look at
    FIRST_STEP = 2
    SOLUTION = 3


class Hint(Struct, frozen=True, omit_defaults=True, rename={"stage": "level"}):
    """What a seat has been told. Its steps start from the bare cards."""

    stage: Stage
    card_count: int  # 0 when the target cannot be made
    distance: Fraction
    steps: tuple[Step, ...] = ()  # none at the last stage if one card is the solution
    done: int = 0  # how many of the steps the child had made already
    look_at: tuple[Fraction, ...] = ()  # the numbers of the step after those, smallest first
    wrong_turn: Step | None = None  # what the child had done instead of that step
    take_card: bool = False  # standing on this hand would not earn full credit

    @property
    def is_last(self) -> bool:
        return self.stage is Stage.SOLUTION or self.card_count == 0

    @property
    def next_stage(self) -> Stage:
        """A solution of one step has no first step to give apart from the whole."""
        has_first_step = self.stage is Stage.GOAL and self.card_count > 2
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


def leading_hint(
    shown: Hint | None,
    best: Solution | None,
    target: Value,
    made: Sequence[Step],
    arithmetic: Arithmetic,
    deal: SkillDeal | None = None,
) -> Hint:
    """The next hint, carrying on from as many of the steps `made` as can still match `best`."""
    hint = next_hint(shown, best, target)
    if best is None:
        return hint
    if not best.steps:
        return replace(hint, look_at=(best.value,))
    done, steps = _carry_on(best, made, arithmetic, deal)
    following = steps[done]
    told = {Stage.GOAL: done, Stage.FIRST_STEP: done + 1, Stage.SOLUTION: len(steps)}[hint.stage]
    strayed = len(made) > done and not is_same_step(made[done], following)
    return replace(
        hint,
        steps=steps[:told],
        done=done,
        look_at=tuple(sorted((following.left, following.right))),
        wrong_turn=made[done] if strayed else None,
    )


def short_play(cards: Sequence[Value], target: Value, arithmetic: Arithmetic) -> Solution | None:
    """A play with few cards, for when any play at all earns full credit."""
    if most_cards(cards, target, arithmetic) is None:
        return None
    plays = (solution_using(cards, target, arithmetic, count) for count in _SHORT_PLAYS)
    return next(filter(None, plays), None)


def is_same_step(one: Step, other: Step) -> bool:
    """3 + 4 is 4 + 3."""
    numbers = {one.left, one.right} == {other.left, other.right}
    return numbers and (one.operation, one.result) == (other.operation, other.result)


def _carry_on(
    best: Solution, made: Sequence[Step], arithmetic: Arithmetic, deal: SkillDeal | None
) -> tuple[int, tuple[Step, ...]]:
    """How many steps can stay, and a whole play that begins with them and has more to do."""
    done, steps = 0, best.steps
    numbers = list(best.cards)
    for count, step in enumerate(made[: len(best.steps) - 1], 1):
        try:
            numbers.remove(step.left)
            numbers.remove(step.right)
        except ValueError:
            break
        numbers.append(exact(step.result))
        if is_same_step(step, steps[done]):
            done = count
            continue
        rest = solution_using(numbers, exact(best.value), arithmetic, len(numbers))
        if rest is None:
            break
        play = (*made[:count], *rest.steps)
        called_for = does_the_math(best.steps, arithmetic, deal)
        loses_skill = called_for and not does_the_math(play, arithmetic, deal)
        if loses_skill or _padding(play) > _padding(best.steps):
            break
        done, steps = count, play
    return done, steps


def _padding(steps: Sequence[Step]) -> int:
    return sum(is_padding(step.left, step.operation, step.right, step.result) for step in steps)
