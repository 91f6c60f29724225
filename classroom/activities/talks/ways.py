"""What the class made of a talk's deal."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from games.engine.arithmetic import Step, Value, exact
from games.engine.difficulty import gentlest
from games.engine.events import TurnEnded
from games.engine.moves import Finish, load_move
from games.engine.refusals import Refusal
from games.engine.sameness import as_expression, solution_key
from games.engine.storage import from_data
from games.engine.typed import write_expression, write_number
from games.tables.dealing import opening_position
from games.tables.models import Seat, Turn
from games.tables.packing import moves_at

from .deals import Deal
from .models import NumberTalk


@dataclass(frozen=True)
class Way:
    """A solution, and how it measures up to its deal."""

    deal: Deal
    cards: Sequence[Value]
    steps: Sequence[Step]

    @property
    def result(self) -> Fraction:
        return self.steps[-1].result if self.steps else Fraction(self.cards[0])

    @property
    def distance(self) -> Fraction:
        return abs(self.result - self.deal.target)

    @property
    def merit(self) -> tuple[Fraction, int]:
        """Higher is better: nearer the target in Beat the Dealer, and more cards in Quad."""
        return -self.distance, len(self.cards)

    @property
    def equation(self) -> str:
        notation = self.deal.notation
        written = write_expression(as_expression(self.cards, self.steps), notation)
        return f"{written} = {write_number(self.result, notation)}" if self.steps else written

    @property
    def in_lines(self) -> str:
        """The equation, able to break across lines only outside its brackets."""
        depths = accumulate((char == "(") - (char == ")") for char in self.equation)
        return "".join(
            "\N{NO-BREAK SPACE}" if char == " " and depth else char
            for char, depth in zip(self.equation, depths, strict=True)
        )


@dataclass(frozen=True)
class Found:
    """One way, and everyone who found it in any order or grouping."""

    way: Way
    seats: Sequence[Seat]


class Findings:
    """Who has answered a talk's deal so far, and how."""

    def __init__(self, talk: NumberTalk) -> None:
        self.deal = talk.deal
        seats = Seat.objects.filter(table__class_game__talk=talk).select_related("player", "table")
        self.seats = list(seats.order_by("player__display_name", "pk"))
        # Whoever passed has a way with no cards in it.
        self._ways = {
            turn.seat_id: Way(
                self.deal, tuple(map(exact, turn.played)), from_data(turn.steps, tuple[Step, ...])
            )
            for turn in Turn.objects.filter(seat__in=self.seats)
        }
        handed_in = {seat_id for seat_id, way in self._ways.items() if way.cards}
        # A child may make the target, try for more and get lost, or undo it and pass.
        for seat_id, made in _made_on_the_way(self.seats):
            way, so_far = Way(self.deal, made.played, made.steps), self._ways.get(seat_id)
            if seat_id not in handed_in and (
                not (so_far and so_far.cards) or way.merit > so_far.merit
            ):
                self._ways[seat_id] = way

    @property
    def answered(self) -> int:
        return len(self._ways)

    @property
    def passers(self) -> list[Seat]:
        passes = {pk for pk, way in self._ways.items() if not way.cards}
        return [seat for seat in self.seats if seat.pk in passes]

    @property
    def unanswered(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.pk not in self._ways]

    def ways(self) -> list[Found]:
        """The commonest first. The order tells neither who found a way nor how good it is."""
        groups = defaultdict(list)
        for seat in self.seats:
            if (way := self._ways.get(seat.pk)) and way.cards:
                groups[solution_key(way.cards, way.steps)].append((way, seat))
        ways = [
            Found(_commonest([way for way, _seat in group]), [seat for _way, seat in group])
            for group in groups.values()
        ]
        return sorted(ways, key=lambda found: (-len(found.seats), found.way.equation))


def best_way(deal: Deal) -> Way:
    best = deal.best()
    assert best, "only a deal with a solution is sent or printed"
    return Way(deal, best.cards, (best if deal.skill else gentlest(best, deal.arithmetic)).steps)


def _made_on_the_way(seats: Sequence[Seat]) -> Iterator[tuple[int, TurnEnded]]:
    """By seat, each turn as it would have ended if the child had stopped after one of its moves."""
    positions: dict[int, object] = {}
    for stored in moves_at(seats):
        table = stored.seat.table
        before = positions.get(stored.seat_id) or opening_position(table, 1)
        after, _ = table.engine.apply(before, 0, load_move(stored.data, stored.version))
        positions[stored.seat_id] = after
        with suppress(Refusal):
            for event in table.engine.apply(after, 0, Finish())[1]:
                if isinstance(event, TurnEnded) and event.steps:
                    yield stored.seat_id, event


def _commonest(ways: Sequence[Way]) -> Way:
    """The order and grouping that most of its finders used."""
    uses = Counter(way.equation for way in ways)
    return min(ways, key=lambda way: (-uses[way.equation], len(way.equation), way.equation))
