"""The class's house of cards, which gains a card for every turn that anyone plays today."""

from dataclasses import dataclass
from datetime import datetime, time
from functools import cache
from typing import NamedTuple

from classroom.assignments.models import ClassGame
from classroom.people.models import Class
from games.tables.models import Turn

_FLOORS = 6
_WIDTH, _HEIGHT = 100, 92  # of two cards that lean together, in the drawing's units
_DEPTH = (30, -12)  # from a card's front edge to its back edge


class Piece(NamedTuple):
    part: str  # left, right or flat
    points: str
    # How many cards are in place before this one.
    order: int


@dataclass(frozen=True)
class House:
    turns: int

    @property
    def pieces(self) -> list[Piece]:
        return _pieces()

    @property
    def finished(self) -> int:
        return self.turns // len(self.pieces)

    @property
    def standing(self) -> int:
        """The cards in place. A finished house stays up until the next one is begun."""
        return self.turns and (self.turns - 1) % len(self.pieces) + 1


def todays_house(school_class: Class) -> House:
    midnight = datetime.combine(school_class.today, time(), school_class.zone)
    turns = Turn.objects.filter(
        seat__table__class_game__school_class=school_class,
        # Implied by the next line, but it saves reading the turns of the year's other games.
        seat__active_at__gte=midnight,
        ended_at__gte=midnight,
    ).exclude(seat__table__class_game__purpose=ClassGame.Purpose.TRIAL)
    return House(turns.count())


@cache
def _pieces() -> list[Piece]:
    """Floor by floor and from left to right, which is also the order to paint them in."""
    edges = []
    for floor in range(_FLOORS):
        ground = (_FLOORS - floor) * _HEIGHT
        top = ground - _HEIGHT
        peaks = [(floor + 1 + 2 * pair) * _WIDTH // 2 for pair in range(_FLOORS - floor)]
        for x in peaks:
            edges.append(("left", (x - _WIDTH // 2 + 4, ground), (x, top)))
            edges.append(("right", (x, top), (x + _WIDTH // 2 - 4, ground)))
        edges += [("flat", (x, top), (x + _WIDTH, top)) for x in peaks[:-1]]
    return [Piece(part, _card(*ends), order) for order, (part, *ends) in enumerate(edges)]


def _card(start: tuple[int, int], end: tuple[int, int]) -> str:
    behind = [(x + _DEPTH[0], y + _DEPTH[1]) for x, y in (end, start)]
    return " ".join(f"{x},{y}" for x, y in (start, end, *behind))
