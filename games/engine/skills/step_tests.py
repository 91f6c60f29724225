"""Whether one step is of the kind that a skill practices."""

from ..arithmetic import Operation, Value
from .facts import Fact
from .skill import StepTest

_PRODUCTS = (Operation.MULTIPLY, Operation.DIVIDE)


def within_ten(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return max(left, result) <= 10


def crosses_ten(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    """Or passes twenty, which is no easier."""
    low, high = sorted((left, result))
    return (low < 10 < high and right < 10) or high > 20


def regroups(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    part = left if operation is Operation.ADD else result
    return part % 10 + right % 10 >= 10 and max(left, right) > 10


def in_tables(*tables: int) -> StepTest:
    def test(left: Value, operation: Operation, right: Value, result: Value) -> bool:
        fact = Fact.of(left, operation, right) if operation in _PRODUCTS else None
        return bool(fact and fact.in_times_tables and (fact.low in tables or fact.high in tables))

    return test


def division_fact(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return operation is Operation.DIVIDE and max(right, result) <= 12


def passes_100(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return operation in _PRODUCTS and max(left, result) > 100


def product(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return operation in _PRODUCTS


def has_fraction(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return left.denominator > 1 or right.denominator > 1


def unlike(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return 1 != left.denominator != right.denominator != 1


def fraction_product(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return operation in _PRODUCTS and has_fraction(left, operation, right, result)


def has_negative(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return left < 0 or right < 0


def signed_product(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return operation in _PRODUCTS and (left < 0 or right < 0)


def stays_in_place(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return not regroups(left, operation, right, result)


def short_decimal(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    return has_fraction(left, operation, right, result) and 100 % result.denominator == 0
