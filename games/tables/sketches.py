"""Drawings of the models that strategies use. None of them shows an answer in figures."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil

from games.engine.notation import PLAIN
from games.engine.skills.problem import number_in
from games.engine.teaching.strategy import Bars, Groups, Hops, Model, PartOf, Point, TenFrames

from .outlines import dot, grid

_WIDTH = 340
_CELL = 28
_MOST_TO_COUNT, _MOST_PARTS = 12, 72


@dataclass
class Sketch:
    """Paths of the class `second` come into a lesson's picture after the others."""

    kind: str  # which is also its CSS class
    width: int
    height: int
    paths: list[tuple[str, str]] = field(default_factory=list)  # a CSS class, and the outline
    labels: list[tuple[int, int, str]] = field(default_factory=list)

    def draw(self, style: str, outlines: Iterable[str]) -> None:
        self.paths.append((style, "".join(outlines)))

    def label(self, x: float, y: float, text: object) -> None:
        self.labels.append((round(x), round(y), str(text)))


def sketch_of(model: Model) -> Sketch | None:
    """None where the parts would be too many to see."""
    match model:
        case TenFrames(apart=True):
            return _two_rows(model.start, model.change)
        case TenFrames():
            return _ten_frames(model.start, model.change)
        case Hops():
            return _open_line(model)
        case Groups():
            rows = model.first + abs(model.second)
            return _array(model) if max(rows, model.size) <= _MOST_TO_COUNT else _area(model)
        case Bars():
            return _bars(model)
        case PartOf():
            return _part_of(model)
        case Point():
            return _point(model)


def _ten_frames(start: int, change: int) -> Sketch:
    low, high = sorted((start, start + change))
    frames = max(ceil(high / 10), 1)
    sketch = Sketch("ten-frames", frames * 152 - 8, 60)
    cells = [(16 + n // 10 * 152 + n % 5 * _CELL, 16 + n % 10 // 5 * _CELL) for n in range(high)]
    sketch.draw("rule", (grid(2 + 152 * n, 2, 5 * _CELL, 2 * _CELL, 5, 2) for n in range(frames)))
    sketch.draw("first", (dot(x, y, 9) for x, y in cells[:start]))
    if change < 0:
        sketch.draw("second cross", (f"M{x} {y}m-9-9l18 18m0-18l-18 18" for x, y in cells[low:]))
    else:
        sketch.draw("second", (dot(x, y, 9) for x, y in cells[low:]))
    return sketch


def _two_rows(upper: int, lower: int) -> Sketch:
    """With a gap after five."""
    xs = [16 + n * _CELL + n // 5 * 14 for n in range(max(upper, lower))]
    sketch = Sketch("two-rows", xs[-1] + 16, 60)
    sketch.draw("fine", (f"M{x} 14v32" for x in xs[: min(upper, lower)]))
    sketch.draw("first", (dot(x, 12, 10) for x in xs[:upper]))
    sketch.draw("second", (dot(x, 48, 10) for x in xs[:lower]))
    return sketch


def _open_line(model: Hops) -> Sketch:
    """Not to scale: hundredths beside a whole would be too small to see."""
    hops, write = model.hops, model.notation.write
    sketch = Sketch("number-line", _WIDTH, 68)
    stride = min(110, (_WIDTH - 50) // len(hops)) * (1 if hops[0] > 0 else -1)
    places = [(_WIDTH - stride * len(hops)) // 2 + stride * n for n in range(len(hops) + 1)]
    sketch.draw("rule", [f"M2 44H{_WIDTH - 2}", *(f"M{x} 39v10" for x in places)])
    sketch.draw("second hop", (f"M{x} 42q{stride // 2} -40 {stride} 0" for x in places[:-1]))
    sketch.draw("first", [dot(places[0], 44, 5)])
    for x, hop in zip(places, hops, strict=False):
        sketch.label(x + stride / 2, 15, "+" * (hop > 0) + write(hop))
    sketch.label(places[0], 65, write(model.start))
    sketch.label(places[-1], 65, "?")
    return sketch


def _array(model: Groups) -> Sketch | None:
    """Rows of dots, with a gap before those that are added or crossed out."""
    rows = model.first + abs(model.second)
    if not (rows and model.size):
        return None
    pitch = min(22, 132 // rows)
    xs = [34 + pitch * n + n // 5 * pitch // 2 for n in range(model.size)]
    ys = [pitch // 2 + 1 + pitch * n + 8 * (n >= model.first) for n in range(rows)]
    sketch = Sketch("array", xs[-1] + pitch, ys[-1] + pitch // 2 + 4)
    blocks = {"first": ys[: model.first], "second": ys[model.first :]}
    for style, block in blocks.items():
        sketch.draw(style, (dot(x, y, pitch * 3 / 8) for x in xs for y in block))
        if block and not model.dividing:
            sketch.label(11, (block[0] + block[-1]) / 2 + 5, len(block))
    if model.second < 0:
        sketch.draw("second cross", (f"M{xs[0] - 9} {y}H{xs[-1] + 9}" for y in blocks["second"]))
    return sketch


def _area(model: Groups) -> Sketch | None:
    """Blocks side by side, for numbers that are no good as dots."""
    if not (model.first and model.size):
        return None
    sketch = Sketch("area", 300, 76)
    blocks = [("first-tint", 44, 160, model.first), ("second second-tint", 204, 94, model.second)]
    for style, x, width, count in (
        blocks if model.second else [("first-tint", 44, 254, model.first)]
    ):
        sketch.draw(style, [grid(x, 22, width, 52)])
        sketch.label(x + width / 2, 15, "?" if model.dividing else count)
        if model.dividing:
            sketch.label(x + width / 2, 54, count * model.size)
    sketch.label(22, 54, model.size)
    return sketch


def _bars(model: Bars) -> Sketch | None:
    """One bar over the other, each in its own parts and then cut into parts of one size."""
    values = [number_in(term) for term in model.fractions]
    wholes = max(ceil(max(values)), 1)
    if wholes * model.parts > _MOST_PARTS:
        return None
    sketch = Sketch("fraction-bars", _WIDTH, 34 * len(values) - 6)
    whole = (_WIDTH - 54) / wholes
    styles = ("first-tint", "second-tint")
    for style, y, term, value in zip(styles, (2, 36), model.fractions, values, strict=False):
        sketch.label(24, y + 18, term)
        for n in range(ceil(value)):
            x, width = 56 + n * whole, whole - 5
            own_parts = int(term.partition("/")[2] or 1)
            sketch.draw(style, [grid(x, y, width * min(1, float(value - n)), 24)])
            sketch.draw("second fine", [grid(x, y, width, 24, max(model.parts, own_parts))])
            sketch.draw("rule", [grid(x, y, width, 24, min(model.parts, own_parts))])
    return sketch


def _part_of(model: PartOf) -> Sketch | None:
    """A fraction of a whole number is a bar in equal shares; of a fraction, a square cut twice."""
    part, amount = model.part, model.amount
    top, bottom = part.as_integer_ratio()
    across = ceil(part) * bottom
    if max(across, ceil(amount) * amount.denominator if amount % 1 else 1) > 2 * _MOST_TO_COUNT:
        return None
    if amount.denominator == 1:
        sketch, cell = Sketch("fraction-bars", 284, 62), 280 / across
        sketch.draw("second second-tint", [grid(2, 30, top * cell, 30)])
        sketch.draw("rule", [grid(2, 30, 280, 30, across), f"M2 26v-6h{bottom * cell:.4g}v6"])
        sketch.label(2 + bottom * cell / 2, 15, PLAIN.write(amount))
        return sketch
    sketch = Sketch("fraction-square", 200, 92)
    width, height = 150 / ceil(part), 70 / ceil(amount)
    sketch.draw("first-tint", [grid(48, 20, 150, height * float(amount))])
    sketch.draw("second", [grid(48, 20, width * float(part), height * float(amount))])
    sketch.draw("fine", [grid(48, 20, 150, 70, across, ceil(amount) * amount.denominator)])
    sketch.draw("rule", [grid(48, 20, 150, 70, ceil(part), ceil(amount))])
    sketch.label(48 + width * float(part) / 2, 14, PLAIN.write(part))
    sketch.label(22, 26 + height * float(amount) / 2, PLAIN.write(amount))
    return sketch


def _point(model: Point, *, hops: bool = True) -> Sketch:
    wholes = ceil(model.top / model.bottom)
    stride = (_WIDTH - 30) / (wholes * model.bottom)
    xs = [15 + stride * n for n in range(wholes * model.bottom + 1)]
    sketch = Sketch("number-line", _WIDTH, 68)
    sketch.draw("rule", [f"M4 38H{_WIDTH - 4}", *(f"M{x:.4g} 31v14" for x in xs)])
    sketch.draw("rule", (f"M{x:.4g} 26v24" for x in xs[:: model.bottom]))
    if hops:
        arc = f"q{stride / 2:.4g} -36 {stride:.4g} 0"
        sketch.draw("second hop", (f"M{x:.4g} 32{arc}" for x in xs[: model.top]))
    sketch.draw("point", [dot(round(xs[model.top]), 38, 8)])
    for whole, x in enumerate(xs[:: model.bottom]):
        sketch.label(x, 66, whole)
    return sketch


def bare_point(fraction: str) -> Sketch:
    """A point on a line, as a problem puts it."""
    return _point(Point(*map(int, fraction.split("/"))), hops=False)
