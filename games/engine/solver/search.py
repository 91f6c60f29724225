"""The exhaustive search: every way to split some cards in two and join what the parts make."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import gcd

from ..arithmetic import Arithmetic, Operation, Value
from .working import Cards, Number, Working, effort

SMALL_TABLE = 5  # up to this many cards, there is time to compare every solution
_QUICK_TO_LIST = 3  # up to this many, listing all values beats working back from one


class Search:
    """Remembers what it has worked out, so it lives for one question and is then dropped."""

    def __init__(self, arithmetic: Arithmetic, numbers: Iterable[Value] = ()) -> None:
        """`numbers` are the cards and target, which matter if any is a fraction or negative."""
        numbers = tuple(numbers)
        self.signed = any(number < 0 for number in numbers)
        self._outcomes: Callable[[Number, Number], list[Number]] = _OUTCOMES[arithmetic]
        if self.signed or not (arithmetic is Arithmetic.FRACTIONS or are_natural(numbers)):
            self._outcomes = partial(_any_outcomes, arithmetic, self.signed)
        self._values: dict[Cards, set[Number]] = {}
        self._workings: dict[tuple[Cards, Number], Working | None] = {}
        self._halves: dict[Cards, list[tuple[Cards, Cards]]] = {}

    def values(self, cards: Cards) -> set[Number]:
        """All that the cards make together, leaving out negative numbers unless signed."""
        if cards not in self._values:
            found = {cards[0].as_integer_ratio()} if len(cards) == 1 else set()
            for group, rest in self._halves_of(cards):
                others = self.values(rest)
                for one in self.values(group):
                    for other in others:
                        found.update(self._outcomes(one, other))
            self._values[cards] = found
        return self._values[cards]

    def can_make(self, cards: Cards, goal: Number) -> bool:
        if len(cards) <= _QUICK_TO_LIST:
            return goal in self.values(cards)
        return any(self._ways(cards, goal))

    def make(self, cards: Cards, goal: Number) -> Working | None:
        """A way to the goal with all the cards: on a small table, the easiest."""
        if len(cards) <= _QUICK_TO_LIST and goal not in self.values(cards):
            return None
        if len(cards) == 1:
            return Working(goal)
        if (cards, goal) not in self._workings:
            ways = self._ways(cards, goal)
            self._workings[cards, goal] = (
                easiest(ways) if len(cards) <= SMALL_TABLE else next(ways, None)
            )
        return self._workings[cards, goal]

    def _ways(self, cards: Cards, goal: Number) -> Iterator[Working]:
        # Every operation has its inverse, so what the rest must make is itself an outcome of the
        # goal and the known part. That overlooks only zero times anything, which is found as zero
        # times each card in turn.
        for group, rest in self._halves_of(cards):
            for known in self.values(group):
                for needed in self._outcomes(goal, known):
                    if (
                        (larger := self.make(rest, needed))
                        and (smaller := self.make(group, known))
                        and (joined := _join(larger, smaller, goal))
                    ):
                        yield joined

    def _halves_of(self, cards: Cards) -> list[tuple[Cards, Cards]]:
        if cards not in self._halves:
            self._halves[cards] = [
                (group, rest)
                for size in range(1, len(cards) // 2 + 1)
                for group, rest in splits(cards, size)
                if size < len(rest) or group <= rest
            ]
        return self._halves[cards]


def are_natural(numbers: Iterable[Value]) -> bool:
    return all(number.denominator == 1 and number >= 0 for number in numbers)


def easiest(workings: Iterable[Working | None]) -> Working | None:
    return min(filter(None, workings), key=effort, default=None)


def splits(cards: Cards, size: int) -> Iterator[tuple[Cards, Cards]]:
    """Each different group of `size` cards, lowest first, with the cards that it leaves."""
    if size == 0:
        yield (), cards
        return
    for index in range(len(cards) - size + 1):
        if index == 0 or cards[index] != cards[index - 1]:
            for group, rest in splits(cards[index + 1 :], size - 1):
                yield (cards[index], *group), cards[:index] + rest


def _join(one: Working, other: Working, goal: Number) -> Working | None:
    """The simplest step from two workings to the goal. There may be none if one is zero."""
    (a, b), (c, d) = one.value, other.value
    for left, operation, right, numerator, denominator in (
        (one, Operation.ADD, other, a * d + c * b, b * d),
        (one, Operation.SUBTRACT, other, a * d - c * b, b * d),
        (other, Operation.SUBTRACT, one, c * b - a * d, b * d),
        (one, Operation.MULTIPLY, other, a * c, b * d),
        (one, Operation.DIVIDE, other, a * d, b * c),
        (other, Operation.DIVIDE, one, c * b, d * a),
    ):
        if denominator and numerator * goal[1] == denominator * goal[0]:
            return left.then(operation, right, goal)
    return None


def _add_subtract_outcomes(one: Number, other: Number) -> list[Number]:
    return [(one[0] + other[0], 1), (abs(one[0] - other[0]), 1)]


def _whole_outcomes(one: Number, other: Number) -> list[Number]:
    high, low = (one[0], other[0]) if one > other else (other[0], one[0])
    outcomes = [(high + low, 1), (high - low, 1), (high * low, 1)]
    if low and high % low == 0:
        outcomes.append((high // low, 1))
    return outcomes


def _fraction_outcomes(one: Number, other: Number) -> list[Number]:
    (a, b), (c, d) = one, other
    ad, cb, bd = a * d, c * b, b * d
    outcomes = []
    for numerator in (ad + cb, abs(ad - cb), a * c):
        common = gcd(numerator, bd)
        outcomes.append((numerator // common, bd // common))
    if a and c:
        common = gcd(ad, cb)
        outcomes += [(ad // common, cb // common), (cb // common, ad // common)]
    return outcomes


def _any_outcomes(arithmetic: Arithmetic, signed: bool, one: Number, other: Number) -> list[Number]:
    (a, b), (c, d) = one, other
    ad, cb, bd = a * d, c * b, b * d
    ratios = [(ad + cb, bd), (ad - cb, bd), (cb - ad, bd)]
    if arithmetic is not Arithmetic.ADD_SUBTRACT:
        ratios.append((a * c, bd))
        for top, bottom in ((ad, cb), (cb, ad)):
            if bottom and (arithmetic is Arithmetic.FRACTIONS or top % bottom == 0):
                ratios.append((top, bottom) if bottom > 0 else (-top, -bottom))
    outcomes = []
    for top, bottom in ratios:
        if signed or top >= 0:
            common = gcd(top, bottom)
            outcomes.append((top // common, bottom // common))
    return outcomes


_OUTCOMES = {
    Arithmetic.ADD_SUBTRACT: _add_subtract_outcomes,
    Arithmetic.WHOLE: _whole_outcomes,
    Arithmetic.FRACTIONS: _fraction_outcomes,
}
