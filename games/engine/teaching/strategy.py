"""What a strategy is made of."""

from collections.abc import Callable
from enum import StrEnum, auto
from fractions import Fraction

from msgspec import Struct

from ..arithmetic import Arithmetic, Operation, Value, calculate
from ..expressions import Join, write_expression
from ..notation import PLAIN, Notation
from ..skills import Fact

# Whether the child knows a fact, so that another may rest on it.
Knows = Callable[[Fact], bool]


class Idea(StrEnum):
    """The values are stored, as the subjects of lessons."""

    COUNT = auto()
    MATCH_UP = auto()

    ZERO = auto()
    COUNT_ON = auto()
    DOUBLE = auto()
    NEAR_DOUBLE = auto()
    PARTNERS = auto()
    TEN_AND_SOME = auto()
    MAKE_TEN = auto()
    CROSS_OUT = auto()
    THINK_ADDITION = auto()
    THROUGH_TEN = auto()
    HOP = auto()

    NO_GROUPS = auto()
    ONE_GROUP = auto()
    TWO_GROUPS = auto()
    TENS = auto()
    HALF_OF_TEN = auto()
    DOUBLE_TWICE = auto()
    GROUP_MORE = auto()
    GROUP_LESS = auto()
    SPLIT = auto()
    THINK_MULTIPLICATION = auto()
    COUNT_ROWS = auto()
    TIMES_TENS = auto()
    FIRST_THINGS_FIRST = auto()

    PARTS_OF_A_LINE = auto()
    CUT_FINER = auto()
    COUNT_PARTS = auto()
    SAME_SIZE_PARTS = auto()
    SHARE_AND_TAKE = auto()
    PART_OF_A_PART = auto()
    IGNORE_THE_POINT = auto()
    PERCENT_AS_FRACTION = auto()

    THROUGH_ZERO = auto()
    ADD_THE_OPPOSITE = auto()
    SAME_SIGNS = auto()
    DIFFERENT_SIGNS = auto()


class Part(Struct, frozen=True):
    """A small question on the way. Its text has one "?", or is empty for the problem itself."""

    text: str
    answer: str


class TenFrames(Struct, frozen=True):
    start: int
    change: int = 0  # counters that are added, or crossed out
    apart: bool = False  # the two numbers are in rows of their own, to be matched up


class Hops(Struct, frozen=True):
    start: Fraction
    hops: tuple[Fraction, ...]
    notation: Notation = PLAIN


class Groups(Struct, frozen=True):
    """Rows of one size: those that are known, and some more or some crossed out."""

    size: int
    first: int
    second: int = 0
    dividing: bool = False


class Bars(Struct, frozen=True):
    """One over the other, each in parts of its own size and then all cut to one size."""

    fractions: tuple[str, ...]
    parts: int


class PartOf(Struct, frozen=True):
    part: Fraction
    amount: Fraction


class Point(Struct, frozen=True):
    top: int
    bottom: int


Model = TenFrames | Hops | Groups | Bars | PartOf | Point


class Strategy(Struct, frozen=True):
    """The answer to its last part is the problem's."""

    idea: Idea
    parts: tuple[Part, ...] = ()
    model: Model | None = None


def work(left: Value, sign: str, right: Value, notation: Notation = PLAIN) -> Part:
    step = Fraction(left), Operation(sign), Fraction(right)
    result = calculate(*step, Arithmetic.FRACTIONS)
    return Part(f"{write_expression(Join(*step), notation)} = ?", notation.write(result))


def missing(known: int, sign: str, hidden: int) -> Part:
    result = known + hidden if sign == "+" else known * hidden
    return Part(f"{known} {Operation(sign).symbol} ? = {result}", str(hidden))
