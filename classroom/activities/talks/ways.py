"""What the class made of a talk's deal."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from games.engine.arithmetic import Step, Value, exact
from games.engine.difficulty import gentlest
from games.engine.events import TurnEnded
from games.engine.moves import Finish
from games.engine.refusals import Refusal
from games.engine.sameness import as_expression, solution_key
from games.engine.storage import from_data
from games.engine.typed import write_expression, write_number
from games.tables.models import Seat, Turn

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
        for seat in self.seats:
            made = None if seat.pk in self._ways else _made_so_far(seat)
            # Until the ways are shown, a child with cards to spare may be trying for more.
            if made and (not talk.takes_answers or len(made.played) == len(self.deal.cards)):
                self._ways[seat.pk] = Way(self.deal, made.played, made.steps)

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


def _made_so_far(seat: Seat) -> TurnEnded | None:
    """The turn as it would end if the child now handed in what they have worked out."""
    if not seat.move_count:
        return None
    try:
        _, events = seat.table.engine.apply(seat.table.position, seat.number, Finish())
    except Refusal:
        return None
    return next((event for event in events if isinstance(event, TurnEnded) and event.steps), None)


def _commonest(ways: Sequence[Way]) -> Way:
    """The order and grouping that most of its finders used."""
    uses = Counter(way.equation for way in ways)
    return min(ways, key=lambda way: (-uses[way.equation], len(way.equation), way.equation))
