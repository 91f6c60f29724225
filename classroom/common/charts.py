"""The geometry of the SVG charts, which the templates in reports/charts/ draw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil

_MOST_LABELS = 7
_MOST_DOTS = 45


@dataclass(frozen=True)
class Scale:
    """Maps values from `low` to `high` onto positions from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def position(self, value: float) -> int:
        """A whole number, which no language prints with a decimal comma."""
        share = (value - self.low) / (self.high - self.low) if self.high != self.low else 0.5
        return round(self.start + share * (self.end - self.start))


@dataclass(frozen=True)
class Tick:
    position: int
    label: str


@dataclass(frozen=True)
class Line:
    name: str
    points: list[tuple[int, int]]

    @property
    def path(self) -> str:
        return "M" + "L".join(f"{x} {y}" for x, y in self.points)

    @property
    def dots(self) -> str:
        """An SVG path of strokes of no length, whose round or square ends show as dots."""
        points = self.points if len(self.points) <= _MOST_DOTS else self.points[-1:]
        return "".join(f"M{x} {y}h0" for x, y in points)


@dataclass(frozen=True)
class LineChart:
    width: int
    height: int
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    lines: list[Line]
    # Where the grid begins, after the labels.
    left: int
    marks: list[Tick]


def dated_chart(
    series: Mapping[str, Sequence[tuple[date, float]]],
    y_labels: Mapping[int, str],
    marks: Mapping[date, str],
    label: Callable[[date], str],
) -> LineChart:
    """Lines over the calendar, on a scale that runs from the least label to the greatest."""
    width, height, left = 680, 240, 30
    days = [*marks, *(day for points in series.values() for day, _value in points)]
    first, span = min(days), (max(days) - min(days)).days
    x = Scale(0, span, left + 12, width - 28)
    y = Scale(min(y_labels), max(y_labels), height - 28, 24)
    weeks_apart = ceil((span + 1) / 7 / _MOST_LABELS)

    def x_of(day: date) -> int:
        return x.position((day - first).days)

    labeled = (first + timedelta(offset) for offset in range(0, span + 1, 7 * weeks_apart))
    return LineChart(
        width=width,
        height=height,
        left=left,
        x_ticks=[Tick(x_of(day), label(day)) for day in labeled],
        y_ticks=[Tick(y.position(value), text) for value, text in y_labels.items()],
        lines=[
            Line(name, [(x_of(day), y.position(value)) for day, value in points])
            for name, points in series.items()
        ],
        marks=[Tick(x_of(day), text) for day, text in marks.items()],
    )
