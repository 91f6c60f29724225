"""The math that a turn is for, and a best play that does it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from .arithmetic import Arithmetic, Operation, Step, Value, calculate, exact
from .refusals import Refusal
from .skills import SkillDeal
from .skills.skill import is_padding
from .solver import Solution, least_distance, nearest


def does_the_math(steps: Sequence[Step], arithmetic: Arithmetic, deal: SkillDeal | None) -> bool:
    """A step of the skill; in a printed game, a real × or ÷ if it has them, or else any step."""
    if deal:
        return deal.calls_on(steps)
    return bool(steps) if arithmetic is Arithmetic.ADD_SUBTRACT else any(map(_is_product, steps))


@lru_cache(maxsize=256)
def with_a_product(
    best: Solution, cards: tuple[Value, ...], target: Value, arithmetic: Arithmetic
) -> Solution:
    """For a printed game: a play as good as `best` with a real × or ÷, or failing that `best`."""
    if arithmetic is Arithmetic.ADD_SUBTRACT or any(map(_is_product, best.steps)):
        return best
    distance = abs(best.value - target)
    for group in dict.fromkeys(combinations(sorted(cards), len(best.cards))):
        if steps := _reach(group, target, distance, arithmetic):
            return Solution(group, steps, steps[-1].result)
    return best


def _reach(
    numbers: Sequence[Value], target: Value, distance: Fraction, arithmetic: Arithmetic
) -> tuple[Step, ...]:
    openings = sorted(
        _openings(numbers, arithmetic), key=lambda opening: not _is_product(opening[0])
    )
    for step, rest in openings:
        if least_distance(rest, target, arithmetic) != distance:
            continue
        if _is_product(step):
            return (step, *nearest(rest, target, arithmetic).steps)
        if later := _reach(rest, target, distance, arithmetic):
            return (step, *later)
    return ()


def _openings(
    numbers: Sequence[Value], arithmetic: Arithmetic
) -> Iterator[tuple[Step, list[Value]]]:
    """Each first step that is not negative, with the numbers that it leaves."""
    for low, high in dict.fromkeys(combinations(sorted(map(Fraction, numbers)), 2)):
        others = list(numbers)
        others.remove(low)
        others.remove(high)
        tries = [(high, operation, low) for operation in Operation]
        for left, operation, right in (*tries, (low, Operation.DIVIDE, high)):
            try:
                result = calculate(left, operation, right, arithmetic)
            except Refusal:
                continue
            yield Step(left, operation, right, result), [exact(result), *others]


def _is_product(step: Step) -> bool:
    multiplies = step.operation in (Operation.MULTIPLY, Operation.DIVIDE)
    return multiplies and not is_padding(step.left, step.operation, step.right, step.result)
