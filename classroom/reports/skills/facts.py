"""First-try accuracy, fact by fact."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

from django.db.models import Count, IntegerField, QuerySet, Sum
from django.db.models.functions import Cast
from django.utils.translation import gettext_lazy as _

from classroom.common.figures import rounded
from games.engine.arithmetic import Operation
from games.tables import scores
from games.tables.models import Answer

from ..history import Played, answers_in

# With fewer tries than this, a fact is given no percentage and no color.
_ENOUGH_TRIES = 3
# The accuracy at which each color but the weakest begins.
_BANDS = (50, 70, 80, 90)
_SHAKY_BELOW = 80

OPERATION_NAMES = {
    Operation.ADD: _("Addition"),
    Operation.SUBTRACT: _("Subtraction"),
    Operation.MULTIPLY: _("Multiplication"),
    Operation.DIVIDE: _("Division"),
}

# Each row and column of a grid, from 0 to the value of a King.
_PLACES = list(product(range(14), repeat=2))
_EITHER_ORDER = (Operation.ADD, Operation.MULTIPLY)
_SYMBOLS = {operation.value: operation.symbol for operation in Operation}


class Fact(NamedTuple):
    """A step with a place in a grid. Where order does not matter, the larger number is first."""

    left: int
    operation: str
    right: int

    def __str__(self) -> str:
        return f"{self.left} {_SYMBOLS[self.operation]} {self.right}"


@dataclass
class Tally:
    asked: int = 0
    right: int = 0

    @property
    def missed(self) -> int:
        return self.asked - self.right

    @property
    def accuracy(self) -> float:
        return scores.accuracy(self.right, self.asked) or 0

    @property
    def thin(self) -> bool:
        return self.asked < _ENOUGH_TRIES

    @property
    def band(self) -> int:
        """From 1, the weakest, to 5."""
        return bisect(_BANDS, rounded(self.accuracy)) + 1

    def add(self, asked: int, right: int) -> None:
        self.asked += asked
        self.right += right


class Square(NamedTuple):
    question: str
    figure: str
    look: str


@dataclass(frozen=True)
class Grid:
    operation: Operation
    numbers: range
    rows: list[tuple[int, list[Square | None]]]
    overall: Tally
    # Steps with larger numbers, negatives or fractions, which have no square.
    beyond: Tally

    @property
    def name(self) -> str:
        return str(OPERATION_NAMES[self.operation])

    @property
    def either_order(self) -> bool:
        return self.operation in _EITHER_ORDER


class Facts:
    def __init__(self) -> None:
        self.tallies: defaultdict[Fact, Tally] = defaultdict(Tally)
        self.overall: defaultdict[str, Tally] = defaultdict(Tally)

    def add(self, operation: str, left: str, right: str, asked: int, right_first: int) -> None:
        self.overall[operation].add(asked, right_first)
        if fact := fact_of(operation, left, right):
            self.tallies[fact].add(asked, right_first)

    def shaky(self, most: int) -> list[tuple[Fact, Tally]]:
        """The facts most worth teaching again. One miss alone is not yet a pattern."""
        found = [
            (fact, tally)
            for fact, tally in self.tallies.items()
            if tally.missed > 1 and tally.accuracy < _SHAKY_BELOW
        ]
        # Many misses count for more than a few, and so do misses that make up most of the tries.
        found.sort(key=lambda pair: (-(pair[1].missed ** 2) / pair[1].asked, pair[0]))
        return found[:most]

    def known(self) -> int:
        """How many facts have been tried enough, and are in the strongest band."""
        tallies = self.tallies.values()
        return sum(not tally.thin and tally.accuracy >= _BANDS[-1] for tally in tallies)

    def grids(self) -> list[Grid]:
        return [self._grid(operation) for operation in Operation if operation in self.overall]

    def _grid(self, operation: Operation) -> Grid:
        overall = self.overall[operation]
        beyond = Tally(overall.asked, overall.right)
        squares = {}
        for place in _PLACES:
            shown = _fact_at(operation, *place)
            if tally := self.tallies.get(_in_order(shown)):
                squares[place] = _square(shown, tally)
                if shown == _in_order(shown):
                    beyond.add(-tally.asked, -tally.right)
        used = [1, 10, *(number for place in squares for number in place)]
        numbers = range(min(used), max(used) + 1)
        rows = [(row, [squares.get((row, column)) for column in numbers]) for row in numbers]
        return Grid(operation, numbers, rows, overall, beyond)


def facts_in(answers: QuerySet[Answer]) -> Facts:
    facts = Facts()
    for row in _tallied(answers):
        facts.add(*row)
    return facts


def facts_by_student(games: Sequence[Played]) -> defaultdict[int, Facts]:
    found: defaultdict[int, Facts] = defaultdict(Facts)
    for student_id, *row in _tallied(answers_in(games), "seat__player"):
        found[student_id].add(*row)
    return found


def fact_of(operation: str, left: str, right: str) -> Fact | None:
    """The fact that a stored answer practices. A step such as 27 + 8 or 4 − 9 is none."""
    return _facts_by_text().get((operation, left, right))


@cache
def _facts_by_text() -> dict[tuple[str, str, str], Fact]:
    shown = (_fact_at(operation, *place) for operation in Operation for place in _PLACES)
    return {(fact.operation, str(fact.left), str(fact.right)): _in_order(fact) for fact in shown}


def _tallied(answers: QuerySet[Answer], *group: str) -> Iterable[tuple]:
    return (
        answers.exclude(operation="")
        .values_list(*group, "operation", "left", "right")
        .annotate(asked=Count("*"), right_first=Sum(Cast("correct", IntegerField())))
    )


def _in_order(fact: Fact) -> Fact:
    if fact.operation in _EITHER_ORDER and fact.left < fact.right:
        return Fact(fact.right, fact.operation, fact.left)
    return fact


def _fact_at(operation: Operation, row: int, column: int) -> Fact:
    """A subtraction or division sits where the addition or multiplication that it undoes does."""
    left = {Operation.SUBTRACT: row + column, Operation.DIVIDE: row * column}.get(operation, row)
    return Fact(left, operation, column)


def _square(fact: Fact, tally: Tally) -> Square:
    question = str(fact).replace(" ", "")
    if tally.thin:
        look = "thin missed" if tally.missed else "thin"
        return Square(question, f"{tally.right}/{tally.asked}", look)
    return Square(question, f"{rounded(tally.accuracy)}%", f"band-{tally.band}")
