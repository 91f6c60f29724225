"""Number facts, and the focus that a teacher writes with them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from ..arithmetic import Operation, Value

FACTORS = range(2, 13)
_TABLE_FACTORS = range(2, 11)

_ITEM = re.compile(r"(\d{1,3})?([*/+-])?(\d{1,3})")
_SIGNS = str.maketrans("xX×·÷:−", "****//-")


class Fact(Struct, frozen=True, order=True, array_like=True):
    """A fact and its family: 7 × 8, 8 × 7, 56 ÷ 7 and 56 ÷ 8 are one. Make it with `of`."""

    low: int
    operation: Operation  # add or multiply
    high: int

    @classmethod
    def of(cls, left: Value, operation: Operation, right: Value) -> "Fact | None":
        """The fact behind a step, unless the step involves a fraction or a negative number."""
        if left.denominator != 1 or right.denominator != 1:
            return None
        one, other = left.numerator, right.numerator
        if operation is Operation.SUBTRACT:
            one, operation = one - other, Operation.ADD
        elif operation is Operation.DIVIDE:
            if not other or one % other:
                return None
            one, operation = one // other, Operation.MULTIPLY
        low, high = (one, other) if one < other else (other, one)
        return cls(low, operation, high) if low >= 0 else None

    def __str__(self) -> str:
        return f"{self.low} {self.operation.symbol} {self.high}"

    @property
    def result(self) -> int:
        return self.low + self.high if self.operation is Operation.ADD else self.low * self.high

    @property
    def in_times_tables(self) -> bool:
        return self.operation is Operation.MULTIPLY and self.low in FACTORS and self.high in FACTORS

    @property
    def can_be_focus(self) -> bool:
        """No deal can force a sum, since sums reorder, or 2 × 2, since 2 + 2 does as well."""
        return self.in_times_tables and self.high > 2


@lru_cache(maxsize=256)
def read_focus(text: str) -> tuple[Fact, ...]:
    """Read tables and facts, such as "× 6, 7, 8" or "7x8, 54 ÷ 9". Raises `ValueError`."""
    plain = re.sub(r"(?<=\d)\s*([*/+-])\s+(?=\d)|([*/+-])\s+", r"\1\2", text.translate(_SIGNS))
    facts = (fact for item in re.findall(r"[^\s,;]+", plain) for fact in _read_item(item))
    return tuple(dict.fromkeys(facts))


def write_focus(facts: Iterable[Fact]) -> str:
    """What `read_focus` reads, leaving out any fact that cannot be a focus."""
    return ", ".join(str(fact) for fact in facts if fact.can_be_focus)


def _read_item(item: str) -> list[Fact]:
    shown = item.replace("*", "×").replace("/", "÷")[:20]
    if item.isdecimal() and len(item) <= 3:
        left, sign, right = None, "*", item
    elif (match := _ITEM.fullmatch(item)) and match[2]:
        left, sign, right = match.groups()
    else:
        raise ValueError(f"“{shown}” is neither a table, like × 6, nor a fact, like 7 × 8.")
    if sign in "+-":
        raise ValueError(f"“{shown}” cannot be a focus. Only times and division facts can.")
    if left:
        facts = [Fact.of(int(left), Operation(sign), int(right))]
    else:
        facts = [Fact.of(int(right), Operation.MULTIPLY, other) for other in _TABLE_FACTORS]
    if not all(fact and fact.in_times_tables for fact in facts):
        raise ValueError(f"“{shown}” is not in the times tables from 2 to 12.")
    if usable := [fact for fact in facts if fact and fact.can_be_focus]:
        return usable
    raise ValueError(f"No deal can call for “{shown}”, because adding or subtracting does as well.")
