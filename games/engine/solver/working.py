"""A calculation as the search builds it, with how hard it is to follow."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ..arithmetic import Operation, Step, Value, exact
from .solution import Solution

Cards = tuple[Value, ...]  # always sorted, so that equal groups are equal keys
Number = tuple[int, int]  # a fraction in lowest terms: ten times quicker than `Fraction`

# A step's effort is the size of its result plus these.
_OPERATION_EFFORT = {
    Operation.ADD: 0,
    Operation.SUBTRACT: 1,
    Operation.MULTIPLY: 8,
    Operation.DIVIDE: 10,
}
_BROKEN_CHAIN_EFFORT = 20  # anything but doing the next card to the result so far
_FRACTION_EFFORT = 1_000_000


class Working(NamedTuple):
    """A card, or the last step of a calculation with the workings on either side of it."""

    value: Number
    effort: int = 0
    last_step: "tuple[Working, Operation, Working] | None" = None

    def then(self, operation: Operation, right: "Working", result: Number) -> "Working":
        numerator, denominator = result
        effort = self.effort + right.effort + _OPERATION_EFFORT[operation] + abs(numerator)
        if denominator != 1:
            effort += _FRACTION_EFFORT + denominator
        if right.last_step:
            effort += _BROKEN_CHAIN_EFFORT
        return Working(result, effort, (self, operation, right))

    def solution(self) -> Solution:
        return Solution(tuple(sorted(self._cards())), tuple(self._steps()), Fraction(*self.value))

    def _cards(self) -> Iterator[Value]:
        if self.last_step:
            left, _, right = self.last_step
            yield from left._cards()
            yield from right._cards()
        else:
            yield exact(Fraction(*self.value))

    def _steps(self) -> Iterator[Step]:
        if self.last_step:
            left, operation, right = self.last_step
            yield from left._steps()
            yield from right._steps()
            yield Step(
                Fraction(*left.value), operation, Fraction(*right.value), Fraction(*self.value)
            )


def effort(working: Working) -> int:
    return working.effort
