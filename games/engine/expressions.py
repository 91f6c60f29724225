"""Expressions: what they are worth, and the one way in which they are printed."""

from fractions import Fraction
from typing import Any, Self

from msgspec import Struct

from .arithmetic import Arithmetic, Operation, Value, calculate
from .notation import PLAIN, Notation

_ALONE, _SUM, _PRODUCT, _NUMBER = range(4)
_ASCII = {ord(operation.symbol): operation.value for operation in Operation}


class Join(Struct, frozen=True):
    left: "Expression"
    operation: Operation
    right: "Expression"


Expression = Fraction | Join


class Opposite(Join, frozen=True):
    """A bracket with a minus sign before it. It is worked out as 0 − (…), but uses no 0."""

    @classmethod
    def of(cls, inside: Expression) -> Self:
        return cls(Fraction(0), Operation.SUBTRACT, inside)


class Numeral(Fraction):
    """A number that remembers how it was typed: 3.4, 6/8 or 1 1/2."""

    __slots__ = ("text",)
    text: str

    @classmethod
    def of(cls, value: Fraction, text: str) -> Self:
        numeral = cls(value)
        numeral.text = text
        return numeral

    @property
    def decimal_places(self) -> int:
        return len(self.text.replace(",", ".").partition(".")[2])


def value_of(expression: Expression) -> Fraction | None:
    """The exact value, or None if it divides by zero."""
    if isinstance(expression, Fraction):
        return expression
    left, right = value_of(expression.left), value_of(expression.right)
    if left is None or right is None or (expression.operation is Operation.DIVIDE and not right):
        return None
    return calculate(left, expression.operation, right, Arithmetic.FRACTIONS)


def has_fractions(expression: Expression) -> bool:
    """Whether any part of it is not a whole number."""
    value = value_of(expression)
    if value is not None and value.denominator != 1:
        return True
    return isinstance(expression, Join) and (
        has_fractions(expression.left) or has_fractions(expression.right)
    )


def write_number(number: Value, notation: Notation = PLAIN, *, as_typed: bool = False) -> str:
    if as_typed and isinstance(number, Numeral):
        return number.text.replace("-", Operation.SUBTRACT.symbol)
    return notation.write(number)


def write_expression(
    expression: Expression,
    notation: Notation = PLAIN,
    *,
    as_typed: bool = False,
    in_ascii: bool = False,
) -> str:
    """Print with only the parentheses that keep the grouping, and those around negatives.

    In ASCII a slash also divides, so there every fraction has them too.
    """

    def write(part: Expression, bracket_below: int = _ALONE) -> str:
        if isinstance(part, Fraction):
            text = write_number(part, notation, as_typed=as_typed)
            binding = _PRODUCT if "/" in text else _NUMBER
            if part < 0 or (in_ascii and "/" in text):
                binding = _ALONE
        elif isinstance(part, Opposite):
            text, binding = f"{Operation.SUBTRACT.symbol}({write(part.right)})", _binding(part)
        else:
            binding = _binding(part)
            left = write(part.left, _ALONE if isinstance(part.left, Opposite) else binding)
            text = f"{left} {part.operation.symbol} {write(part.right, binding + 1)}"
        return f"({text})" if binding < bracket_below else text

    return write(expression).translate(_ASCII) if in_ascii else write(expression)


def dump_expression(expression: Expression) -> Any:
    """As JSON data that is read back with no parser. A number is a string, such as "3/2=1 1/2"."""
    match expression:
        case Opposite(right=inside):
            return [dump_expression(inside)]
        case Join(left, operation, right):
            return [dump_expression(left), operation.value, dump_expression(right)]
    return f"{expression}={expression.text}" if isinstance(expression, Numeral) else str(expression)


def load_expression(data: Any) -> Expression:
    match data:
        case [inside]:
            return Opposite.of(load_expression(inside))
        case [left, sign, right]:
            return Join(load_expression(left), Operation(sign), load_expression(right))
    return load_number(data)


def load_number(data: str) -> Fraction:
    value, _, text = data.partition("=")
    return Numeral.of(Fraction(value), text) if text else Fraction(value)


def ungrouped(expression: Expression) -> Expression:
    """Without the grouping that changes no value: 9 + (3 − 2) becomes 9 + 3 − 2."""
    if isinstance(expression, Fraction | Opposite):
        return expression
    left, operation, right = expression.left, expression.operation, ungrouped(expression.right)
    any_order = operation in (Operation.ADD, Operation.MULTIPLY)
    if any_order and isinstance(right, Join) and _binding(right) == _binding(expression):
        return Join(ungrouped(Join(left, operation, right.left)), right.operation, right.right)
    return Join(ungrouped(left), operation, right)


def _binding(join: Join) -> int:
    """How tightly it holds together in print."""
    return _SUM if join.operation in (Operation.ADD, Operation.SUBTRACT) else _PRODUCT
