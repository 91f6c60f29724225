"""Number facts, and the focus that a teacher writes with them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from ..arithmetic import Operation, Value

_LARGEST = 12
_TABLE = range(2, 11)

_ITEM = re.compile(r"(\d{1,3})?([*/+-])?(\d{1,3})")
_SIGNS = str.maketrans("xX×·÷:−", "****//-")
_FORWARDS = {Operation.SUBTRACT: Operation.ADD, Operation.DIVIDE: Operation.MULTIPLY}


class Fact(Struct, frozen=True, order=True, array_like=True):
    """7 × 8 and 8 × 7 are one fact. 56 ÷ 7 and 56 ÷ 8 are another, with the same 7 and 8."""

    low: int
    operation: Operation
    high: int

    @classmethod
    def asked(cls, left: Value, operation: Operation, right: Value) -> "Fact | None":
        """The fact that a step asks for, unless it involves a fraction or a negative number."""
        if left.denominator != 1 or right.denominator != 1:
            return None
        one, other = left.numerator, right.numerator
        if operation is Operation.SUBTRACT:
            one -= other
        elif operation is Operation.DIVIDE:
            if not other or one % other:
                return None
            one //= other
        low, high = (one, other) if one < other else (other, one)
        return cls(low, operation, high) if low >= 0 else None

    @classmethod
    def of(cls, left: Value, operation: Operation, right: Value) -> "Fact | None":
        """The sum or product behind a step."""
        fact = cls.asked(left, operation, right)
        return fact and fact.forwards

    def __str__(self) -> str:
        left = self.low if self.is_forwards else self.result
        return f"{left} {self.operation.symbol} {self.high}"

    @property
    def with_answer(self) -> str:
        return f"{self} = {self.result if self.is_forwards else self.low}"

    @property
    def is_forwards(self) -> bool:
        return self.operation not in _FORWARDS

    @property
    def forwards(self) -> "Fact":
        """The sum for a subtraction, or the product for a division."""
        return Fact(self.low, _FORWARDS.get(self.operation, self.operation), self.high)

    @property
    def result(self) -> int:
        """Of the sum or product."""
        adds = self.operation in (Operation.ADD, Operation.SUBTRACT)
        return self.low + self.high if adds else self.low * self.high

    @property
    def in_times_tables(self) -> bool:
        return self.operation is Operation.MULTIPLY and self.low >= 2 and self.high <= _LARGEST

    @property
    def can_be_forced(self) -> bool:
        """No deal of Quad can force a sum, since sums reorder, nor × 0, × 1 or 2 × 2."""
        return self.forwards.in_times_tables and self.high > 2


@lru_cache(maxsize=256)
def read_focus(text: str) -> tuple[Fact, ...]:
    """Read tables and facts, such as "× 6, 7, 8" or "7x8, 15 − 7". Raises `ValueError`."""
    plain = re.sub(r"(?<=\d)\s*([*/+-])\s+(?=\d)|([*/+-])\s+", r"\1\2", text.translate(_SIGNS))
    facts: list[Fact] = []
    sign = "*"  # A bare number is a table of the sign before it.
    for item in re.findall(r"[^\s,;]+", plain):
        shown = item.replace("*", "×").replace("/", "÷")[:20]
        if item.isdecimal() and len(item) <= 3:
            left, right = None, item
        elif (match := _ITEM.fullmatch(item)) and match[2]:
            left, sign, right = match.groups()
        else:
            raise ValueError(f"“{shown}” is neither a table, like × 6, nor a fact, like 7 × 8.")
        for fact in _facts(left, Operation(sign), int(right)):
            if fact is None or fact.high > _LARGEST:
                raise ValueError(f"“{shown}” is not in the tables from 0 to {_LARGEST}.")
            facts.append(fact)
    return tuple(dict.fromkeys(facts))


def write_focus(facts: Iterable[Fact]) -> str:
    return ", ".join(map(str, facts))


def _facts(left: str | None, operation: Operation, right: int) -> list[Fact | None]:
    if left:
        return [Fact.asked(int(left), operation, right)]
    if operation is Operation.DIVIDE and not right:
        return [None]
    return [Fact(min(right, other), operation, max(right, other)) for other in _TABLE]
