"""Plain pictures of a step, for numbers that suit no sketch. None of them shows the answer."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from games.engine.arithmetic import Operation
from games.engine.notation import PLAIN, Notation
from games.engine.typed import Join, write_expression

_LARGEST_ARRAY = 15
_LINE_START, _LINE_LENGTH = 30, 540


@dataclass(frozen=True)
class Hop:
    start: int
    end: int
    size: str
    landing: str

    @property
    def middle(self) -> int:
        return (self.start + self.end) // 2


@dataclass(frozen=True)
class NumberLine:
    question: str
    first: str
    hops: list[Hop]
    template = "tables/pictures/_number_line.html"


@dataclass(frozen=True)
class Array:
    question: str
    rows: int
    columns: int
    dividing: bool
    template = "tables/pictures/_array.html"


@dataclass(frozen=True)
class Area:
    """A rectangle with labeled sides, for numbers that are no good as dots."""

    question: str
    height: str
    width: str
    inside: str
    template = "tables/pictures/_area.html"


def picture_of(
    left: Fraction, operation: Operation, right: Fraction, notation: Notation = PLAIN
) -> NumberLine | Array | Area:
    question = write_expression(Join(left, operation, right), notation)
    match operation:
        case Operation.ADD:
            return _number_line(question, left, right, notation)
        case Operation.SUBTRACT:
            return _number_line(question, left, -right, notation)
        case Operation.MULTIPLY if _countable(left, right):
            return Array(question, int(left), int(right), dividing=False)
        case Operation.MULTIPLY:
            return Area(question, notation.write(left), notation.write(right), "?")
        case Operation.DIVIDE if right and _countable(left / right, right):
            return Array(question, int(left / right), int(right), dividing=True)
    return Area(question, "?", notation.write(right), notation.write(left))


def _countable(*sides: Fraction) -> bool:
    return all(side.denominator == 1 and 1 <= side <= _LARGEST_ARRAY for side in sides)


def _number_line(
    question: str, first: Fraction, change: Fraction, notation: Notation
) -> NumberLine:
    direction = -1 if change < 0 else 1
    sizes = _hop_sizes(abs(change))
    # Not to scale: ten ones and a ten side by side would leave the ones too small to count.
    widths = [1 if size <= 1 else 3 for size in sizes]
    unit = min(60, _LINE_LENGTH // sum(widths))
    origin = _LINE_START + (_LINE_LENGTH - direction * unit * sum(widths)) // 2
    places = [origin + direction * unit * width for width in accumulate(widths, initial=0)]
    landings = [first + direction * gone for gone in accumulate(sizes)]
    labels = [
        notation.write(landing) if size > 1 or landing % 5 == 0 else ""
        for size, landing in zip(sizes[:-1], landings, strict=False)
    ]
    sign = "+" if direction > 0 else Operation.SUBTRACT.symbol
    hops = [
        Hop(places[index], places[index + 1], f"{sign}{notation.write(size)}", label)
        for index, (size, label) in enumerate(zip(sizes, [*labels, "?"], strict=True))
    ]
    return NumberLine(question, notation.write(first), hops)


def _hop_sizes(distance: Fraction) -> list[Fraction]:
    """The hundreds in one hop, then tens and ones singly, then any fraction."""
    hundreds, rest = divmod(distance, 100)
    tens, rest = divmod(rest, 10)
    ones, part = divmod(rest, 1)
    sizes: list[Fraction | int] = [hundreds * 100, *[10] * tens, *[1] * ones, part]
    return [Fraction(size) for size in sizes if size] or [Fraction(0)]
