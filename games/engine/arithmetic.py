"""Exact arithmetic, and which of it a game allows."""

import operator
from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from numbers import Rational
from typing import TYPE_CHECKING

from msgspec import Struct

from .refusals import Reason, Refusal

# What a card or a target is worth: an `int` if it is whole. It is stored as 7 or "3/4".
if TYPE_CHECKING:
    Value = int | Fraction
else:
    Value = Rational  # msgspec cannot read that union, and mypy does not take an int for this


def exact(number: Value | str) -> Value:
    """A number, or text such as "3/4", "0.25" or "-2", as a `Value`."""
    value = Fraction(number) if isinstance(number, str) else number
    return value.numerator if value.denominator == 1 else value


def magnitude(value: Value) -> Value:
    """`abs`, whose result mypy cannot work out for a `Value`."""
    return -value if value < 0 else value


class Operation(StrEnum):
    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "*"
    DIVIDE = "/"

    @property
    def symbol(self) -> str:
        """The sign as children see it printed."""
        return {"+": "+", "-": "−", "*": "×", "/": "÷"}[self]


class Arithmetic(StrEnum):
    ADD_SUBTRACT = "add-subtract"
    WHOLE = "whole"
    FRACTIONS = "fractions"

    @property
    def operations(self) -> tuple[Operation, ...]:
        if self is Arithmetic.ADD_SUBTRACT:
            return (Operation.ADD, Operation.SUBTRACT)
        return tuple(Operation)


class Step(Struct, frozen=True, omit_defaults=True):
    left: Fraction
    operation: Operation
    right: Fraction
    result: Fraction
    # Where equal pieces lay side by side: the number of the step that made each, or 0 for a card.
    sources: tuple[int, int] | None = None


_OPERATORS: dict[Operation, Callable[[Fraction, Fraction], Fraction]] = {
    Operation.ADD: operator.add,
    Operation.SUBTRACT: operator.sub,
    Operation.MULTIPLY: operator.mul,
    Operation.DIVIDE: operator.truediv,
}


def calculate(
    left: Fraction, operation: Operation, right: Fraction, arithmetic: Arithmetic
) -> Fraction:
    """Work out one step, or refuse it if this kind of arithmetic does not allow it."""
    if operation not in arithmetic.operations:
        raise Refusal(Reason.OPERATION_NOT_IN_PLAY, operation=operation.symbol)
    if operation is Operation.DIVIDE and right == 0:
        raise Refusal(Reason.DIVISION_BY_ZERO)
    result = _OPERATORS[operation](left, right)
    uneven = operation is Operation.DIVIDE and result.denominator != 1
    if uneven and arithmetic is not Arithmetic.FRACTIONS:
        raise Refusal(Reason.UNEVEN_DIVISION, left=left, right=right)
    return result
