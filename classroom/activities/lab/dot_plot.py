"""The geometry of dot plots that share one axis, which lab/charts/_dots.html draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple

from classroom.common.charts import Scale, Tick
from games.engine.thirty_eight.state import LINE

from .distribution import Distribution

_WIDTH = 2000
_MARGIN = 50
# Shared by the rows. Each gives up some of its part to the marks for the mean and the median.
_HEIGHT = 990
_MARKS = 64
_HEADROOM = 12
# The axis always covers this much, so that it seldom moves while the class watches.
_USUAL_TOTALS = (15, 60)
_TICK = 5
# A tall column's dots slide together, to this share of their height, before each means more games.
_CLOSEST = 0.6
_SMALLEST_RADIUS = 6


class Dot(NamedTuple):
    x: int
    y: int
    radius: int
    side: str


@dataclass(frozen=True)
class Row:
    distribution: Distribution
    games_per_dot: int
    dots: list[Dot]
    mean_x: int | None
    median_x: int | None


@dataclass(frozen=True)
class DotPlot:
    rows: list[Row]
    ticks: list[Tick]
    line_x: int
    # A row's dots stand on y = 0, and it reaches from -`above` to `row_height` - `above`.
    above: int
    row_height: int
    width: int = _WIDTH

    @property
    def table(self) -> list[tuple[int, list[int]]]:
        """Every total that came up, with its number of games in each row."""
        counts = [row.distribution.counts for row in self.rows]
        totals = sorted({total for each in counts for total in each})
        return [(total, [each.get(total, 0) for each in counts]) for total in totals]


def dot_plot(distributions: Sequence[Distribution], *, same_dots: bool) -> DotPlot:
    """With `same_dots` a dot means as many games in every row, as befits parts of one whole."""
    totals = [*_USUAL_TOTALS, *(total for each in distributions for total in each.counts)]
    low, high = min(totals) // _TICK * _TICK, ceil(max(totals) / _TICK) * _TICK
    x = Scale(low, high, _MARGIN, _WIDTH - _MARGIN)
    radius = (_WIDTH - 2 * _MARGIN) // (high - low) // 2
    row_height = _HEIGHT // len(distributions)
    above = row_height - _MARKS
    peaks = [max(each.counts.values(), default=1) for each in distributions]
    rows = [
        _row(each, max(peaks) if same_dots else peak, x, radius, above - _HEADROOM)
        for each, peak in zip(distributions, peaks, strict=True)
    ]
    ticks = [Tick(x.position(total), str(total)) for total in range(low, high + 1, _TICK)]
    return DotPlot(rows, ticks, x.position(LINE), above, row_height)


def _row(distribution: Distribution, peak: int, x: Scale, radius: int, height: int) -> Row:
    climb = height - 2 * radius
    per_dot = _games_per_dot(peak, most_dots=1 + int(climb / (2 * radius * _CLOSEST)))
    pitch = min(2 * radius, climb / max(ceil(peak / per_dot) - 1, 1))
    dots = []
    for total, games in sorted(distribution.counts.items()):
        side = "exact" if total == LINE else "under" if total < LINE else "over"
        for level, below in enumerate(range(0, games, per_dot)):
            # What is left over gets a smaller dot, so that a rare total shows but is not inflated.
            size = max(round(radius * sqrt(min((games - below) / per_dot, 1))), _SMALLEST_RADIUS)
            rise = round(level * pitch) + radius if level else size
            dots.append(Dot(x.position(total), -rise, size, side))
    if not dots:
        return Row(distribution, per_dot, dots, None, None)
    return Row(
        distribution, per_dot, dots, x.position(distribution.mean), x.position(distribution.median)
    )


def _games_per_dot(peak: int, most_dots: int) -> int:
    """The fewest that fit, rounded up to one significant digit."""
    fewest = ceil(peak / most_dots)
    unit: int = 10 ** (len(str(fewest)) - 1)
    return ceil(fewest / unit) * unit
