"""Strategies for multiplying and dividing whole numbers."""

from collections.abc import Iterator

from ..arithmetic import Operation
from ..skills import Fact
from .strategy import Groups, Idea, Knows, Strategy, missing, work

_LARGEST_FACT = 10


def multiply(large: int, small: int, knows: Knows) -> Strategy:
    """The first that rests only on what the child knows, or else the easiest to learn."""
    if small == 0:
        return Strategy(Idea.NO_GROUPS, (), Groups(0, large))
    if small == 1:
        return Strategy(Idea.ONE_GROUP, (), Groups(large, 1))
    if large > _LARGEST_FACT:
        return _beyond_the_tables(large, small)
    ways = list(_from_other_facts(large, small))
    for strategy, rests_on in ways:
        if all(knows(_product(*pair)) for pair in rests_on):
            return strategy
    return ways[0][0]


def divide(total: int, divisor: int, knows: Knows) -> Strategy:
    quotient = total // divisor
    rows = Groups(divisor, quotient, dividing=True)
    if quotient <= _LARGEST_FACT and quotient and knows(_product(divisor, quotient)):
        return Strategy(Idea.THINK_MULTIPLICATION, (missing(divisor, "*", quotient),), rows)
    if quotient <= 5 or quotient == 10 or divisor == 1:
        return Strategy(Idea.COUNT_ROWS, (), rows)
    first = _easy_part(quotient)
    parts = (
        work(first, "*", divisor),
        work(total, "-", first * divisor),
        missing(divisor, "*", quotient - first),
        work(first, "+", quotient - first),
    )
    return Strategy(Idea.SPLIT, parts, Groups(divisor, first, quotient - first, dividing=True))


def _from_other_facts(large: int, small: int) -> Iterator[tuple[Strategy, list[tuple[int, int]]]]:
    """Each way to a times fact, the easiest first, with the facts that it rests on."""

    def beside(count: int) -> list[int]:
        return [small if large == count else large] if count in (large, small) else []

    for size in beside(2):
        yield Strategy(Idea.TWO_GROUPS, (work(size, "+", size),), Groups(size, 1, 1)), []
    for size in beside(10):
        yield Strategy(Idea.TENS, (), Groups(10, size)), []
    for size in beside(5):
        parts = work(10, "*", size), work(10 * size, "/", 2)
        yield Strategy(Idea.HALF_OF_TEN, parts, Groups(size, 5, -5)), [(10, size)]
    for size in beside(9):
        yield _neighbor(10, -1, size), [(10, size)]
    for size in beside(4):
        parts = work(2, "*", size), work(2 * size, "+", 2 * size)
        yield Strategy(Idea.DOUBLE_TWICE, parts, Groups(size, 2, 2)), [(2, size)]
    for count in (3, 6, 7, 8):
        for size in beside(count):
            yield _neighbor(count - 1, 1, size), [(count - 1, size)]
    for count in (7, 8):
        for size in beside(count):
            yield _split(5, count - 5, size), [(5, size), (count - 5, size)]


def _neighbor(count: int, change: int, size: int) -> Strategy:
    parts = work(count, "*", size), work(count * size, "+" if change > 0 else "-", size)
    if change > 0:
        return Strategy(Idea.GROUP_MORE, parts, Groups(size, count, 1))
    return Strategy(Idea.GROUP_LESS, parts, Groups(size, count - 1, -1))


def _split(first: int, second: int, size: int) -> Strategy:
    parts = work(first, "*", size), work(second, "*", size), work(first * size, "+", second * size)
    return Strategy(Idea.SPLIT, parts, Groups(size, first, second))


def _beyond_the_tables(large: int, small: int) -> Strategy:
    if large % 10 == 0 and large <= 100:
        parts = work(small, "*", large // 10), work(small * large // 10, "*", 10)
        return Strategy(Idea.TIMES_TENS, parts, Groups(large, small))
    return _split(_easy_part(large), large - _easy_part(large), small)


def _easy_part(number: int) -> int:
    """What to split a number at: its leading place, or else five."""
    place: int = 10 ** (len(str(number)) - 1)
    leading, rest = divmod(number, place)
    return 5 if number <= 10 else leading * place if rest else leading // 2 * place or place // 2


def _product(one: int, other: int) -> Fact:
    return Fact(min(one, other), Operation.MULTIPLY, max(one, other))
