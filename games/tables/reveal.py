"""Geometry for the number line that shows everyone's result around the target."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, lcm
from typing import Protocol

from games.engine.arithmetic import Value
from games.engine.notation import PLAIN, Notation

_MIDDLE, _HALF_LENGTH = 400, 350
_SHORTEST_REACH, _MOST_TICKS = 4, 10
_MARKER_WIDTH, _FAN_STEP = 44, 22


class _Showing(Protocol):
    @property
    def result(self) -> Fraction: ...
    @property
    def distance(self) -> Fraction: ...


@dataclass(frozen=True)
class RevealLine:
    ticks: list[tuple[int, Value]]  # place and value
    markers: list[tuple[int, int, _Showing]]  # place on the line, the avatar's left edge, and whose


def reveal_line(
    showings: Sequence[_Showing], target: Value, notation: Notation = PLAIN
) -> RevealLine:
    # A line of fractions or decimals counts in parts, and has room for fewer labels.
    parts = lcm(target.denominator, 10 if notation.decimal else notation.denominator or 1)
    unit = Fraction(1, parts) if parts > 1 else 1
    farthest = max(Fraction(_SHORTEST_REACH * unit), *(showing.distance for showing in showings))
    stride = unit * ceil(farthest / unit / (_MOST_TICKS if parts == 1 else _MOST_TICKS // 2))
    tick_count = ceil(farthest / stride)

    def place(value: Value) -> int:
        return round(_MIDDLE + _HALF_LENGTH * Fraction(value - target, tick_count * stride))

    values = [target + stride * tick for tick in range(-tick_count, tick_count + 1)]
    # Numbers below zero stay off the line until a target or a result has gone there.
    if min(target, *(showing.result for showing in showings)) >= 0:
        values = [value for value in values if value >= 0]
    sharing = Counter(showing.result for showing in showings)
    placed: Counter[Fraction] = Counter()
    markers = []
    for showing in showings:
        # Equal results fan out, so that nobody hides behind anybody else.
        fan = _FAN_STEP * (2 * placed[showing.result] + 1 - sharing[showing.result])
        placed[showing.result] += 1
        x = place(showing.result)
        markers.append((x, x + fan * 2 // 3 - _MARKER_WIDTH // 2, showing))
    return RevealLine([(place(value), value) for value in values], markers)
