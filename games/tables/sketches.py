"""After a miss: a way to think about one step, in a sentence and a drawing that suit its numbers.

Each leaves the last of the work to the child.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from math import ceil, lcm

from django.utils.translation import gettext as _

from games.engine.arithmetic import Operation
from games.engine.expressions import Expression, Join, write_expression
from games.engine.notation import PLAIN, Notation

from .outlines import dot, grid
from .pictures import Area, Array, NumberLine, picture_of

_WIDTH = 340
_LARGEST_FACT, _MOST_PARTS, _MOST_HOPS = 12, 72, 9
_SOLIDS, _TINTS = ("first", "second"), ("first-tint", "second-tint")


@dataclass
class Sketch:
    kind: str  # which is also its CSS class
    advice: str
    width: int
    height: int
    question: str = ""
    paths: list[tuple[str, str]] = field(default_factory=list)  # a CSS class, and the outline
    labels: list[tuple[int, int, str]] = field(default_factory=list)
    template = "tables/pictures/_sketch.html"

    @property
    def caption(self) -> str:
        """The advice, with no product broken across two lines."""
        return re.sub(" ([×÷]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", self.advice)

    def draw(self, style: str, outlines: Iterable[str]) -> None:
        self.paths.append((style, "".join(outlines)))

    def label(self, x: float, y: float, text: object) -> None:
        self.labels.append((round(x), round(y), str(text)))


Picture = Sketch | NumberLine | Array | Area


def sketch_of(expression: Expression, notation: Notation = PLAIN) -> Picture | None:
    """For one step, or the step to begin with. Numbers that suit no sketch get a plain picture."""
    if not isinstance(expression, Join):
        return None
    left, operation, right = expression.left, expression.operation, expression.right
    if isinstance(left, Join) or isinstance(right, Join):
        return sketch_of(left, notation) or sketch_of(right, notation)
    if not (left and right):
        sketch = None
    elif operation in (Operation.ADD, Operation.SUBTRACT):
        sketch = _sum(left, operation, right, notation)
    else:
        sketch = _product(abs(left), operation, abs(right))
        if sketch and left < 0 and right < 0:
            sketch.advice += " " + _("Two negatives give a positive.")
        elif sketch and (left < 0 or right < 0):
            sketch.advice += " " + _("One negative gives a negative.")
    if sketch is None:
        return picture_of(left, operation, right, notation)
    sketch.question = write_expression(expression, notation)
    return sketch


def _sum(
    left: Fraction, operation: Operation, right: Fraction, notation: Notation
) -> Sketch | None:
    adding = operation is Operation.ADD
    change = right if adding else -right
    natural = min(left, right, left + change) >= 0
    parts = lcm(left.denominator, right.denominator, notation.denominator or 1)
    if parts == 1 and natural and max(left, left + change) <= 20:
        return _ten_frames(int(left), int(right), adding=adding)
    if parts > 1 and not notation.decimal:
        return _bars(left, operation, right, parts, notation) if natural else None
    if 100 % parts:
        return None
    if adding and natural and right > left:
        left, change = right, left
    line = _open_line(left, change, notation)
    if right < 0 and not adding:
        names = {"negative": notation.write(right), "positive": notation.write(change)}
        line.advice = _("Taking away %(negative)s is the same as adding %(positive)s.") % names
    return line


def _product(left: Fraction, operation: Operation, right: Fraction) -> Sketch | None:
    whole = left.denominator == right.denominator == 1
    if operation is Operation.MULTIPLY:
        if whole:
            return _split_product(int(max(left, right)), int(min(left, right)))
        return _part_of(*sorted((left, right), key=lambda factor: factor.denominator == 1))
    if not whole:
        return _bars(left, operation, right, lcm(left.denominator, right.denominator), PLAIN)
    return None if left % right else _split_division(int(left), int(right))


def _ten_frames(left: int, right: int, *, adding: bool) -> Sketch:
    if adding:
        left, right = max(left, right), min(left, right)
    end = left + right if adding else left - right
    names = {"start": left, "change": right, "gap": abs(10 - left), "rest": abs(end - 10)}
    if adding and left < 10 < end:
        advice = _("Make ten: %(start)d + %(gap)d. Then add %(rest)d more.")
    elif adding:
        advice = _("Start at %(start)d. Count on %(change)d.")
    elif end < 10 < left:
        advice = _("Take away %(gap)d to get to ten. Then take away %(rest)d more.")
    else:
        advice = _("Start with %(start)d. Cross out %(change)d. How many are left?")
    frames, cell = ceil(max(left, end) / 10), 28
    sketch = Sketch("ten-frames", advice % names, frames * 152 - 8, 60)

    cells = [(16 + n // 10 * 152 + n % 5 * cell, 16 + n % 10 // 5 * cell) for n in range(20)]
    low, high = sorted((left, end))
    sketch.draw("rule", (grid(2 + 152 * n, 2, 5 * cell, 2 * cell, 5, 2) for n in range(frames)))
    sketch.draw("first", (dot(x, y, 9) for x, y in cells[:low]))
    sketch.draw("second", (dot(x, y, 9) for x, y in cells[low:high]))
    sketch.draw("cross", (f"M{x} {y}m-9-9l18 18m0-18l-18 18" for x, y in cells[end:left]))
    return sketch


def _open_line(start: Fraction, change: Fraction, notation: Notation) -> Sketch:
    hops = _hops(start, change)
    landings = list(accumulate(hops, initial=start))
    advice = _("Start at %(start)s. Hop in easy parts.")
    if 0 in landings[1:-1]:
        advice = _("Start at %(start)s. Hop to zero, then go the rest of the way.")
    elif len(hops) > 1 and len(set(hops)) == 1:
        advice = _("Start at %(start)s. Count the hops.")
    sketch = Sketch("number-line", advice % {"start": notation.write(start)}, _WIDTH, 68)
    # Not to scale: hundredths beside a whole would be too small to see.
    stride = min(110, (_WIDTH - 50) // len(hops)) * (1 if change > 0 else -1)
    places = [(_WIDTH - stride * len(hops)) // 2 + stride * n for n in range(len(landings))]
    sketch.draw("rule", [f"M2 44H{_WIDTH - 2}", *(f"M{x} 39v10" for x in places)])
    sketch.draw("hop", (f"M{x} 42q{stride // 2} -40 {stride} 0" for x in places[:-1]))
    sketch.draw("first", [dot(places[0], 44, 5)])
    crowded = len(hops) > 5
    for x, hop, landing in zip(places, hops, landings, strict=False):
        if x == places[0] or not crowded:
            sketch.label(x + stride / 2, 15, "+" * (hop > 0) + notation.write(hop))
            sketch.label(x, 65, notation.write(landing))
    sketch.label(places[-1], 65, "?")
    return sketch


def _hops(start: Fraction, change: Fraction) -> list[Fraction]:
    """By way of zero, or else a place at a time, with the last by way of a round number."""
    if start * (start + change) < 0:
        return [-start, start + change]
    sign, rest = (1 if change > 0 else -1), abs(change)
    hops, unit = [], Fraction(1000)
    while rest:
        unit /= 10
        if size := rest // unit * unit:
            hops.append(sign * size)
            rest -= size
    last = abs(hops[-1])
    gap = -sign * (start + change - hops[-1]) % (10 * unit)
    if 0 < gap < last:
        return [*hops[:-1], sign * gap, sign * (last - gap)]
    if len(hops) == 1 and last / unit <= _MOST_HOPS:
        return [sign * unit] * int(last / unit)
    return hops


def _easy_part(number: int) -> int:
    """What to split a factor at: its leading place, or else a table that is learned early."""
    place: int = 10 ** (len(str(number)) - 1)
    if number > 10:
        leading, rest = divmod(number, place)
        return leading * place if rest else leading // 2 * place or place // 2
    return 5 if number > 5 else min(2, number - 1)


def _split_product(larger: int, smaller: int) -> Sketch | None:
    # The less that is left beside the five, the easier: 7 × 8 is 5 × 8 and only two more eights.
    split, kept = (smaller, larger) if smaller > 5 and larger <= 10 else (larger, smaller)
    if not (first := _easy_part(split)):
        return None
    parts = [f"{part} × {kept}" for part in (first, split - first)]
    advice = _("Split it: %(first)s + %(second)s.") % {"first": parts[0], "second": parts[1]}
    return _split(advice, first, split - first, kept, parts)


def _split_division(total: int, divisor: int) -> Sketch | None:
    quotient = total // divisor
    if not (first := _easy_part(quotient)):
        return None
    parts = [f"{part * divisor} ÷ {divisor}" for part in (first, quotient - first)]
    advice = _("Split it: %(first)s + %(second)s.") % {"first": parts[0], "second": parts[1]}
    if quotient <= _LARGEST_FACT:
        think = _("What times %(divisor)d is %(total)d?") % {"divisor": divisor, "total": total}
        advice = f"{think} {advice}"
    return _split(advice, first, quotient - first, divisor, parts)


def _split(advice: str, first: int, second: int, rows: int, names: list[str]) -> Sketch:
    """Two blocks side by side: columns of dots if they can be counted, or else areas."""
    if max(first + second, rows) > _LARGEST_FACT:
        sketch = Sketch("split-area", advice, 284, 56)
        for style, x, width, name in zip(_TINTS, (2, 172), (170, 110), names, strict=True):
            sketch.draw(style, [grid(x, 2, width, 52)])
            sketch.label(x + width / 2, 34, name)
        return sketch
    pitch = min(16, 84 // rows)
    widths = [max(72, columns * pitch + 12) for columns in (first, second)]
    sketch = Sketch("split-array", advice, sum(widths), rows * pitch + 20)
    middles = widths[0] // 2, widths[0] + widths[1] // 2
    for style, middle, columns, name in zip(_SOLIDS, middles, (first, second), names, strict=True):
        xs = [middle + (2 * column + 1 - columns) * pitch // 2 for column in range(columns)]
        ys = [row * pitch + pitch // 2 + 1 for row in range(rows)]
        sketch.draw(style, (dot(x, y, pitch * 3 / 8) for x in xs for y in ys))
        sketch.label(middle, sketch.height - 3, name)
    return sketch


def _bars(
    left: Fraction, operation: Operation, right: Fraction, parts: int, notation: Notation
) -> Sketch | None:
    """One bar over the other, cut into parts of one size."""
    wholes = ceil(max(left, right))
    if wholes * parts > _MOST_PARTS:
        return None
    counts = int(left * parts), int(right * parts)
    names = {"parts": parts, "left": counts[0], "right": counts[1], "sign": operation.symbol}
    if operation is Operation.DIVIDE:
        advice = _("Make the parts one size. Then it is %(left)d ÷ %(right)d.") % names
    elif notation.denominator or left.denominator == right.denominator:
        advice = _("The parts are one size. Count them: %(left)d %(sign)s %(right)d.") % names
    else:
        renamed = f"{counts[0]}/{parts} {operation.symbol} {counts[1]}/{parts}"
        advice = _("Make the parts one size: %(sum)s.") % {"sum": renamed}
    sketch = Sketch("fraction-bars", advice, _WIDTH, 62)
    whole = (_WIDTH - 54) / wholes
    for style, y, value in zip(_TINTS, (2, 36), (left, right), strict=True):
        sketch.label(24, y + 18, notation.write(value))
        for n in range(ceil(value)):
            x, width = 56 + n * whole, whole - 5
            sketch.draw(style, [grid(x, y, width * min(1, float(value - n)), 24)])
            sketch.draw("fine", [grid(x, y, width, 24, parts)])
            sketch.draw("rule", [grid(x, y, width, 24, notation.denominator or value.denominator)])
    return sketch


def _part_of(part: Fraction, amount: Fraction) -> Sketch | None:
    """A fraction of a whole number is a bar in equal shares; of a fraction, a square cut twice."""
    top, bottom = part.as_integer_ratio()
    across = ceil(part) * bottom
    if max(across, ceil(amount) * amount.denominator if amount % 1 else 1) > 2 * _LARGEST_FACT:
        return None
    names = {"amount": PLAIN.write(amount), "top": top, "bottom": bottom, "part": PLAIN.write(part)}
    if amount.denominator == 1:
        advice = _("Cut %(amount)s into %(bottom)d equal parts. Take %(top)d of that size.")
        sketch, cell = Sketch("fraction-bars", advice % names, 284, 62), 280 / across
        sketch.draw(_TINTS[0], [grid(2, 30, top * cell, 30)])
        sketch.draw("rule", [grid(2, 30, 280, 30, across), f"M2 26v-6h{bottom * cell:.4g}v6"])
        sketch.label(2 + bottom * cell / 2, 15, names["amount"])
        return sketch
    advice = _("Take %(part)s of %(amount)s. Count the dark parts, then the parts in one whole.")
    sketch = Sketch("fraction-square", advice % names, 200, 92)
    width, height = 150 / ceil(part), 70 / ceil(amount)
    sketch.draw(_TINTS[0], [grid(48, 20, 150, height * float(amount))])
    sketch.draw("first", [grid(48, 20, width * float(part), height * float(amount))])
    sketch.draw("fine", [grid(48, 20, 150, 70, across, ceil(amount) * amount.denominator)])
    sketch.draw("rule", [grid(48, 20, 150, 70, ceil(part), ceil(amount))])
    sketch.label(48 + width * float(part) / 2, 14, names["part"])
    sketch.label(22, 26 + height * float(amount) / 2, names["amount"])
    return sketch
