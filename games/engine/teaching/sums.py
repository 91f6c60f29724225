"""Strategies for adding and subtracting, but for fractions of a whole."""

from fractions import Fraction
from itertools import accumulate

from ..arithmetic import Operation
from ..notation import Notation
from ..skills import Fact
from .strategy import Hops, Idea, Knows, Part, Strategy, TenFrames, missing, work


def add_within_20(large: int, small: int, knows: Knows) -> Strategy:
    frames = TenFrames(large, small)
    if small == 0:
        return Strategy(Idea.ZERO, (), frames)
    if large >= 10:
        return Strategy(Idea.TEN_AND_SOME if large == 10 else Idea.COUNT_ON, (), frames)
    if large + small == 10 and small > 1:
        return Strategy(Idea.PARTNERS, (), frames)
    if small == large > 1:
        over = small - 5
        fives = (work(5, "+", 5), work(over, "+", over), work(10, "+", 2 * over))
        return Strategy(Idea.DOUBLE, fives if over > 0 else (), TenFrames(large, small, apart=True))
    if large - small == 1 and small > 2 and knows(Fact(small, Operation.ADD, small)):
        parts = work(small, "+", small), work(2 * small, "+", 1)
        return Strategy(Idea.NEAR_DOUBLE, parts, TenFrames(large, small, apart=True))
    gap = 10 - large
    has_partner = knows(Fact(min(gap, large), Operation.SUBTRACT, max(gap, large)))
    if small > gap and (small > 3 or (small == 3 and has_partner)):
        parts_to_ten = missing(large, "+", gap), work(small, "-", gap), work(10, "+", small - gap)
        return Strategy(Idea.MAKE_TEN, parts_to_ten, frames)
    counts = tuple(work(large + more, "+", 1) for more in range(small))
    return Strategy(Idea.COUNT_ON, counts if small > 1 else (), frames)


def subtract_within_20(whole: int, part: int, knows: Knows) -> Strategy:
    rest, frames = whole - part, TenFrames(whole, -part)
    if part == 0:
        return Strategy(Idea.ZERO, (), frames)
    if whole == 10 and rest:
        return Strategy(Idea.PARTNERS, (), frames)
    if part > 2 and rest and knows(Fact(min(part, rest), Operation.ADD, max(part, rest))):
        return Strategy(Idea.THINK_ADDITION, (missing(part, "+", rest),), TenFrames(part, rest))
    if rest < 10 < whole and 2 < part < 10:
        ones = whole - 10
        parts = work(whole, "-", ones), work(part, "-", ones), work(10, "-", part - ones)
        return Strategy(Idea.THROUGH_TEN, parts, frames)
    return Strategy(Idea.CROSS_OUT, (), frames)


def hop(start: Fraction, change: Fraction, notation: Notation) -> Strategy:
    hops = _mixed_hops(start, change) if notation.mixed else _hops(start, change)
    landings = list(accumulate(hops, initial=start))
    parts = tuple(
        work(landing, "+" if size > 0 else "-", abs(size), notation)
        for landing, size in zip(landings, hops, strict=False)
    )
    idea = Idea.THROUGH_ZERO if min(landings) < 0 else Idea.HOP
    return Strategy(idea, parts if len(parts) > 1 else (), Hops(start, tuple(hops), notation))


def add_the_opposite(start: Fraction, negative: Fraction, notation: Notation) -> Strategy:
    write, hopping = notation.write, hop(start, -negative, notation)
    turned = Part(f"{write(start)} − ({write(negative)}) = {write(start)} + ?", write(-negative))
    parts = hopping.parts or (work(start, "+", -negative, notation),)
    return Strategy(Idea.ADD_THE_OPPOSITE, (turned, *parts), hopping.model)


def _hops(start: Fraction, change: Fraction) -> list[Fraction]:
    """By way of zero, or else a place at a time, with the last by way of a round number."""
    if start * (start + change) < 0:
        return [-start, start + change]
    sign, rest = (1 if change > 0 else -1), abs(change)
    hops, unit = [], Fraction(10) ** len(str(int(rest)))
    while rest:
        unit /= 10
        if size := rest // unit * unit:
            hops.append(sign * size)
            rest -= size
    return [*hops[:-1], *_by_way_of(10 * unit, start + change - hops[-1], hops[-1])]


def _mixed_hops(start: Fraction, change: Fraction) -> list[Fraction]:
    wholes = Fraction(int(change))
    hops = [wholes, *_by_way_of(Fraction(1), start + wholes, change - wholes)]
    return [size for size in hops if size]


def _by_way_of(round_number: Fraction, start: Fraction, change: Fraction) -> list[Fraction]:
    """One hop, or two if it passes a multiple of the round number."""
    sign = 1 if change > 0 else -1
    gap = -sign * start % round_number
    return [sign * gap, change - sign * gap] if 0 < gap < abs(change) else [change]
