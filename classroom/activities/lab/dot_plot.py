"""Games' totals as dot plots on one axis, which lab/charts/_dots.html draws."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import fmean, median
from typing import NamedTuple

from classroom.common.charts import Scale, Tick
from games.engine.moves import Side
from games.engine.thirty_eight.state import LINE

_WIDTH = 2000
_MARGIN = 50
_HEIGHT = 990  # of all the rows together
_MARKS = 64  # the room under a row for the marks of its mean and median
_HEADROOM = 12
# The axis always covers this much, so that it seldom moves while the class watches.
_USUAL_TOTALS = (15, 60)
_TICK = 5
# A tall column's dots overlap, down to this share of their height. Then a dot means more games.
_CLOSEST = 0.6
_SMALLEST_RADIUS = 6


@dataclass(frozen=True)
class Distribution:
    """The totals of some games. Its mean, median and deviation need at least one game."""

    name: str
    # The number of games that ended on each total.
    counts: Counter[int]
    note: str = ""

    @property
    def games(self) -> int:
        return self.counts.total()

    @property
    def under(self) -> int:
        return sum(count for total, count in self.counts.items() if total < LINE)

    @property
    def exact(self) -> int:
        return self.counts[LINE]

    @property
    def over(self) -> int:
        return self.games - self.under - self.exact

    @property
    def commoner_side(self) -> Side | None:
        if self.under == self.over:
            return None
        return Side.UNDER if self.under > self.over else Side.OVER

    @property
    def mean(self) -> float:
        return fmean(self.counts.elements())

    @property
    def median(self) -> float:
        return median(self.counts.elements())

    @property
    def mean_absolute_deviation(self) -> float:
        mean = self.mean
        return fmean(abs(total - mean) for total in self.counts.elements())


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
        totals = sorted({total for row in counts for total in row})
        return [(total, [row[total] for row in counts]) for total in totals]


def dot_plot(distributions: Sequence[Distribution], *, same_dots: bool) -> DotPlot:
    """With `same_dots` a dot means as many games in every row, so that rows can be compared."""
    totals = [*_USUAL_TOTALS, *(total for games in distributions for total in games.counts)]
    low, high = min(totals) // _TICK * _TICK, ceil(max(totals) / _TICK) * _TICK
    x = Scale(low, high, _MARGIN, _WIDTH - _MARGIN)
    radius = (_WIDTH - 2 * _MARGIN) // (high - low) // 2
    row_height = _HEIGHT // len(distributions)
    above = row_height - _MARKS
    peaks = [max(games.counts.values(), default=1) for games in distributions]
    rows = [
        _row(games, max(peaks) if same_dots else peak, x, radius, above - _HEADROOM)
        for games, peak in zip(distributions, peaks, strict=True)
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
        for place, below in enumerate(range(0, games, per_dot)):
            # What is left over gets a smaller dot, so that a rare total shows but is not inflated.
            size = max(round(radius * sqrt(min((games - below) / per_dot, 1))), _SMALLEST_RADIUS)
            rise = round(place * pitch) + radius if place else size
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
