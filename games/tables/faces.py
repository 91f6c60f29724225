"""The faces of a skill's cards, which no ordinary deck has: a numeral over a picture of its size.

They are 100 by 140, and borrow their paper, digits and suits from static/site/art/cards.svg.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from games.engine.cards import RED_SUITS
from games.engine.skills.problem import number_in

from .outlines import grid

_RED, _BLACK, _PAPER, _TINT, _RULE = "#c9252f", "#1f2c44", "#fffefb", "#fff2cc", "#b79a45"
_LEFT, _WIDTH = 10, 80
_TOP, _HEIGHT = 50, 80  # of the picture, unless a fraction stands over it
_GAP = 8  # between figures, whose strokes are 6 thick
_FIGURE_WIDTHS = {"1": 8, ".": 1, "−": 13}
_STROKES = {".": "M{x} 28h.1", "−": "M{x} 15h13", "%": "M{x} 28l18-28m-17 4h.1m16 20h.1"}
_MOST_WHOLES, _FINEST_BAR = 6, 24


def face(text: str, suit: str, sprite: str) -> str:
    """SVG markup, made of nothing but a number as we print it, a suit and the sprite's address."""
    size = abs(number_in(text))
    *whole, part = text.split()
    top, _, bottom = part.partition("/")
    if bottom:
        left = _width(whole[0]) + 12 if whole else 0
        width = max(_width(top), _width(bottom))
        room = min(width, _WIDTH - 6 - left)
        numeral = (
            "".join(_numeral(figure, sprite, 35, _width(figure)) for figure in whole)
            + _numeral(top, sprite, 12, width, left)
            + f'<path d="M{_LEFT + 1 + left} 49h{room + 4}" stroke-width="4"/>'
            + _numeral(bottom, sprite, 58, width, left)
        )
        width, picture = width + left, _bars(size, int(bottom))
    else:
        width = _width(top)
        numeral = _numeral(top, sprite, 11, width)
        is_part = "." in top or "%" in top
        picture = _squares(size) if is_part else _counters(int(size), hollow=top[0] == "−")
    pip = f'<use href="{sprite}#{suit}" x="82" y="21"/>' if width < 50 else ""
    return _card(
        suit,
        sprite,
        f'{pip}{picture}<g fill="none" stroke="currentColor" stroke-width="6.2" '
        f'stroke-linecap="round" stroke-linejoin="round">{numeral}</g>',
    )


def dot_face(count: int, suit: str, sprite: str) -> str:
    """With no numeral, to be counted."""
    counters = _counters(count, hollow=False)
    return _card(suit, sprite, f'<g transform="translate(-5 -29) scale(1.1)">{counters}</g>')


def _card(suit: str, sprite: str, drawing: str) -> str:
    color = _RED if suit in RED_SUITS else _BLACK
    return f'<use href="{sprite}#blank"/><g color="{color}" fill="{color}">{drawing}</g>'


def _width(text: str) -> int:
    return sum(_FIGURE_WIDTHS.get(figure, 18) + _GAP for figure in text) - _GAP


def _numeral(text: str, sprite: str, top: int, room: int, left: int = 0) -> str:
    """In the middle of `room`, and shrunk if the card is too narrow for that."""
    x, figures = (room - _width(text)) // 2, []
    for figure in text:
        if figure in _STROKES:
            figures.append(f'<path d="{_STROKES[figure].format(x=x)}"/>')
        else:
            figures.append(f'<use href="{sprite}#d{figure}" x="{x}"/>')
        x += _width(figure) + _GAP
    place = f"translate({_LEFT + 3 + left} {top}) scale({min(1, (_WIDTH - 6 - left) / room):.3g})"
    return f'<g transform="{place}">{"".join(figures)}</g>'


def _counters(count: int, *, hollow: bool) -> str:
    """Dots in ten-frames. Those of a negative number are rings."""
    if count > 100:
        return _blocks(count) if count < 1000 else ""
    frames = max(ceil(count / 10), 1)
    cell, across = (16.0, 1) if frames <= 2 else (7.6, 2)
    pitch = 2 * cell + (8 if frames <= 2 else 4 if frames <= 8 else 1.4)
    top = _TOP + (_HEIGHT - (ceil(frames / across) - 1) * pitch - 2 * cell) / 2
    grids, dots = [], []
    for frame in range(frames):
        x, y = _LEFT + frame % across * 42, top + frame // across * pitch
        grids.append(grid(x, y, 5 * cell, 2 * cell, 5 if across == 1 else 1, 3 - across))
        for row in range(2):
            if (filled := min(5, count - 10 * frame - 5 * row)) > 0:
                dots.append(_row(x + cell / 2, y + (row + 0.5) * cell, filled, cell))
    rings = _dots(dots, cell, 0.38, _PAPER) if hollow else ""
    return _ruled(grids, _TINT) + _dots(dots, cell, 0.74) + rings


def _blocks(count: int) -> str:
    """Squares for hundreds, rods for tens and dots for ones."""
    hundreds, tens, ones = count // 100, count // 10 % 10, count % 10
    squares = [grid(_LEFT + n % 5 * 16.4, _TOP + n // 5 * 17, 14.4, 14.4) for n in range(hundreds)]
    y = _TOP + ceil(hundreds / 5) * 17 + 4
    rods = [grid(_LEFT + 2 + n * 8 + n // 5 * 5, y, 3, 14.4) for n in range(tens)]
    y += 26 if tens else 4
    dots = [_row(_LEFT + 3.5, y, min(ones, 5), 8)] if ones else []
    dots += [_row(_LEFT + 48.5, y, ones - 5, 8)] if ones > 5 else []
    return _solid(squares + rods) + _dots(dots, 8, 0.6)


def _bars(size: Fraction, parts: int) -> str:
    """A bar for each whole, cut into the parts that the card names."""
    wholes = ceil(size)
    if wholes > _MOST_WHOLES or parts > _FINEST_BAR:
        return ""
    pitch = min(28, 38 / wholes)
    tops = [97 + (38 - wholes * pitch) / 2 + whole * pitch for whole in range(wholes)]
    height = pitch * 0.8
    shaded = [grid(_LEFT, y, _WIDTH * min(1, float(size - n)), height) for n, y in enumerate(tops)]
    return _shaded([grid(_LEFT, y, _WIDTH, height, parts, 1) for y in tops], shaded)


def _squares(size: Fraction) -> str:
    """A square for each whole, in which a column is a tenth and a cell a hundredth."""
    wholes = ceil(size)
    if wholes > _MOST_WHOLES:
        return ""
    across = 1 if wholes == 1 else 2 if wholes <= 4 else 3
    side = (_WIDTH + 4) / across - 4
    top = _TOP + (_HEIGHT + 4 - ceil(wholes / across) * (side + 4)) / 2
    grids, shaded = [], []
    for whole in range(wholes):
        x, y = _LEFT + whole % across * (side + 4), top + whole // across * (side + 4)
        columns, rest = divmod(min(Fraction(1), size - whole) * 10, 1)
        cut = columns < 10
        grids.append(grid(x, y, side, side, 10 if cut else 1, 10 if rest and across == 1 else 1))
        edge = side * int(columns) / 10
        shaded += [grid(x, y, edge, side), grid(x + edge, y, side / 10, side * float(rest))]
    return _shaded(grids, shaded)


def _shaded(grids: list[str], shaded: list[str]) -> str:
    return _ruled(grids, _TINT) + _solid(shaded) + _ruled(grids, "none")


def _row(x: float, y: float, count: int, pitch: float) -> str:
    return f"M{x:.4g} {y:.4g}h{(count - 0.5) * pitch:.4g}"


def _dots(rows: Iterable[str], pitch: float, size: float, color: str = "currentColor") -> str:
    """Dashes of no length with round ends are dots, so a whole row is one short line."""
    return (
        f'<path d="{"".join(rows)}" stroke="{color}" stroke-width="{pitch * size:.3g}" '
        f'stroke-linecap="round" stroke-dasharray="0 {pitch:g}"/>'
    )


def _ruled(grids: Iterable[str], fill: str) -> str:
    return f'<path d="{"".join(grids)}" fill="{fill}" stroke="{_RULE}"/>'


def _solid(boxes: Iterable[str]) -> str:
    return f'<path d="{"".join(boxes)}"/>'
