"""Looking for a way round a skill: a solution that does without it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import prod

from ..arithmetic import Arithmetic, Operation, Value
from .skill import Skill, StepTest

Joined = tuple[Value, Operation, Value, Value]  # a step, and much quicker to make than a `Step`
_Places = tuple[int, ...]

_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE = Operation


def result_of(skill: Skill, left: Value, operation: Operation, right: Value) -> Value | None:
    """None for a step that the skill's games refuse."""
    if operation is _ADD:
        return left + right
    if operation is _SUBTRACT:
        return left - right if skill.signed or left >= right else None
    if operation is _MULTIPLY:
        return left * right
    if not right:
        return None
    if skill.arithmetic is Arithmetic.FRACTIONS:
        return Fraction(left, right)
    return None if left % right else left // right


def joins(skill: Skill, one: Value, other: Value) -> Iterator[Joined]:
    """Every step between two numbers."""
    for operation in skill.signs:
        if (result := result_of(skill, one, operation, other)) is not None:
            yield one, operation, other, result
        turns = operation is _SUBTRACT or operation is _DIVIDE
        if turns and (result := result_of(skill, other, operation, one)) is not None:
            yield other, operation, one, result


def made_by_sums(cards: Sequence[Value], target: Value) -> bool:
    """Whether some of the cards, each added or subtracted, make the target."""
    totals: list[Value] = [0]
    for card in cards:
        totals += [moved for total in totals for moved in (total + card, total - card)]
    return target in totals


def made_without(skill: Skill, wanted: StepTest, cards: Sequence[Value], target: Value) -> bool:
    """Whether all the cards make a target, which is not zero, without a `wanted` step.

    The last step does not count, since the target gives its answer away.
    """
    made: dict[_Places, set[Value]] = {(place,): {card} for place, card in enumerate(cards)}

    def values(places: _Places) -> set[Value]:
        if places not in made:
            made[places] = {
                step[-1]
                for few, rest in _halves(places)
                for one in values(few)
                for other in values(rest)
                for step in joins(skill, one, other)
                if not wanted(*step)
            }
        return made[places]

    # Each operation has its inverse, so the rest must make a result of the target and the few.
    return any(
        last[-1] == target
        for few, rest in _halves(tuple(range(len(cards))))
        for known in values(few)
        for *_, needed in joins(skill, target, known)
        if needed in values(rest)
        for last in joins(skill, known, needed)
    )


def made_without_brackets(cards: Sequence[Value], target: Value) -> bool:
    """Whether all the cards make the target as products that are added and subtracted."""

    @cache
    def terms(places: _Places) -> list[Value]:
        whole = prod(cards[place] for place in places)
        groups = (group for size in range(len(places)) for group in combinations(places, size))
        # Moving a card from above the line to below it divides by that card twice.
        squares = (prod(cards[place] for place in group) ** 2 for group in groups)
        return [whole // square for square in squares if whole % square == 0]

    def reaches(places: _Places, goal: Value) -> bool:
        return abs(goal) in terms(places) or any(
            reaches(rest, goal - term) or reaches(rest, goal + term)
            for few, rest in _halves(places)
            for term in terms(few)
        )

    return reaches(tuple(range(len(cards))), target)


@cache
def _halves(places: _Places) -> list[tuple[_Places, _Places]]:
    """Each way to part some cards in two, the smaller part first."""
    return [
        (few, tuple(place for place in places if place not in few))
        for size in range(1, len(places) // 2 + 1)
        for few in combinations(places, size)
        if 2 * size < len(places) or places[0] in few
    ]
