"""Exact arithmetic, and which of it a game allows."""

import operator
from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from .refusals import Reason, Refusal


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


class Step(Struct, frozen=True):
    left: Fraction
    operation: Operation
    right: Fraction
    result: Fraction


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
    if result.denominator != 1 and arithmetic is not Arithmetic.FRACTIONS:
        raise Refusal(Reason.UNEVEN_DIVISION, left=left, right=right)
    return result
