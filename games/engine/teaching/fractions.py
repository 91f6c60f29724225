"""Strategies for fractions, decimal products and percents."""

from fractions import Fraction
from math import lcm

from ..arithmetic import Operation
from ..notation import PLAIN, Notation
from ..skills.problem import number_in
from .strategy import Bars, Groups, Idea, Part, PartOf, Point, Strategy, missing, work

_ITSELF = ""  # the text of a part that is the problem again


def on_a_line(point: str) -> Strategy:
    top, bottom = _top_and_bottom(point)
    parts = Part("0 → 1: ?", str(bottom)), Part("0 → ●: ?", str(top)), Part(_ITSELF, point)
    return Strategy(Idea.PARTS_OF_A_LINE, parts, Point(top, bottom))


def rename(fraction: str, new_bottom: int) -> Strategy:
    top, bottom = _top_and_bottom(fraction)
    if new_bottom > bottom:
        parts = missing(bottom, "*", new_bottom // bottom), work(top, "*", new_bottom // bottom)
    else:
        parts = missing(new_bottom, "*", bottom // new_bottom), work(top, "/", bottom // new_bottom)
    return Strategy(Idea.CUT_FINER, parts, Bars((fraction,), new_bottom))


def compare(one: str, other: str) -> Strategy:
    common, renamed = _renamed(one, other)
    last = Part(_ITSELF, max(one, other, key=number_in))
    idea = Idea.SAME_SIZE_PARTS if renamed else Idea.COUNT_PARTS
    return Strategy(idea, (*renamed, last), Bars((one, other), common))


def in_like_parts(
    left: Fraction, operation: Operation, right: Fraction, notation: Notation
) -> Strategy:
    """To add, subtract or divide, cut both into parts of one size and count those."""
    terms = notation.write(left), notation.write(right)
    common, renamed = _renamed(*terms)
    tops, bars = (int(left * common), int(right * common)), Bars(terms, common)
    if operation is Operation.DIVIDE:
        return Strategy(Idea.SAME_SIZE_PARTS, (*renamed, work(tops[0], "/", tops[1])), bars)
    count = work(tops[0], operation, tops[1])
    answer = Notation(denominator=common).write(Fraction(int(count.answer), common))
    last = Part(f"{tops[0]}/{common} {operation.symbol} {tops[1]}/{common} = ?", answer)
    if renamed:
        return Strategy(Idea.SAME_SIZE_PARTS, (*renamed, last), bars)
    return Strategy(Idea.COUNT_PARTS, (count, last), bars)


def part_of(part: Fraction, amount: Fraction) -> Strategy:
    (top, bottom), model = part.as_integer_ratio(), PartOf(part, amount)
    if amount % bottom == 0:
        shares = work(amount, "/", bottom), work(top, "*", amount / bottom)
        return Strategy(Idea.SHARE_AND_TAKE, shares if top > 1 else shares[:1], model)
    tops = work(top, "*", amount.numerator)
    bottoms = (work(bottom, "*", amount.denominator),) if amount.denominator > 1 else ()
    last = Part(_ITSELF, PLAIN.write(part * amount))
    return Strategy(Idea.PART_OF_A_PART, (tops, *bottoms, last), model)


def percent_of(part: Fraction, amount: Fraction) -> Strategy:
    shares = part_of(part, amount)
    first = Part(f"{part * 100}% = ?/{part.denominator}", str(part.numerator))
    return Strategy(Idea.PERCENT_AS_FRACTION, (first, *shares.parts), shares.model)


def without_the_point(
    left: Fraction, operation: Operation, right: Fraction, notation: Notation
) -> Strategy:
    scales = [next(n for n in (1, 10, 100) if n % term.denominator == 0) for term in (left, right)]
    if operation is Operation.DIVIDE and scales[1] > 1:
        scale = max(scales)
        wholes = (work(term, "*", scale, notation) for term in (left, right))
        parts = (*wholes, work(left * scale, "/", right * scale, notation))
        return Strategy(Idea.IGNORE_THE_POINT, parts, None)
    plain = work(left * scales[0], operation, right * scales[1], notation)
    back = work(number_in(plain.answer), "/", scales[0] * scales[1], notation)
    counts = int(left * scales[0]), int(right * scales[1])
    is_product = operation is Operation.MULTIPLY
    return Strategy(Idea.IGNORE_THE_POINT, (plain, back), Groups(*counts) if is_product else None)


def _top_and_bottom(term: str) -> tuple[int, int]:
    top, _, bottom = term.partition("/")
    return int(top), int(bottom or 1)


def _renamed(*terms: str) -> tuple[int, list[Part]]:
    """A common denominator, and a question for each term that lacks it."""
    common = lcm(*(_top_and_bottom(term)[1] for term in terms))
    return common, [
        Part(f"{term} = ?/{common}", str(number_in(term) * common))
        for term in terms
        if _top_and_bottom(term)[1] != common
    ]
