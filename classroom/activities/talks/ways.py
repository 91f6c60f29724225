"""What the class made of a talk's deal."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from games.engine.arithmetic import Step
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
    cards: Sequence[int]
    steps: Sequence[Step]

    @property
    def result(self) -> Fraction:
        return self.steps[-1].result if self.steps else Fraction(self.cards[0])

    @property
    def distance(self) -> Fraction:
        return abs(self.result - self.deal.target)

    @property
    def merit(self) -> tuple[Fraction, int]:
        """Higher is better in both games: Quad is always exact, and a hand is always all used."""
        return -self.distance, len(self.cards)

    @property
    def equation(self) -> str:
        written = write_expression(as_expression(self.cards, self.steps))
        return f"{written} = {write_number(self.result)}" if self.steps else written


@dataclass(frozen=True)
class Found:
    """One way, and everyone who found it in any order or grouping."""

    way: Way
    seats: Sequence[Seat]


class Findings:
    def __init__(self, talk: NumberTalk) -> None:
        self.deal = Deal(talk.game, talk.arithmetic, tuple(talk.cards), talk.target)
        seats = Seat.objects.filter(table__class_game__talk=talk).select_related("player")
        self.seats = list(seats.order_by("player__display_name", "pk"))
        turns = Turn.objects.filter(seat__in=self.seats)
        self._turns = {turn.seat_id: turn for turn in turns}

    @property
    def answered(self) -> int:
        return len(self._turns)

    @property
    def passers(self) -> list[Seat]:
        passes = {turn.seat_id for turn in self._turns.values() if not turn.played}
        return [seat for seat in self.seats if seat.pk in passes]

    @property
    def unanswered(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.pk not in self._turns]

    def ways(self) -> list[Found]:
        """The commonest first. The order tells neither who found a way nor how good it is."""
        groups = defaultdict(list)
        for seat in self.seats:
            if (turn := self._turns.get(seat.pk)) and turn.played:
                way = Way(self.deal, turn.played, from_data(turn.steps, tuple[Step, ...]))
                groups[solution_key(way.cards, way.steps)].append((way, seat))
        found = [
            Found(_commonest([way for way, _seat in group]), [seat for _way, seat in group])
            for group in groups.values()
        ]
        return sorted(found, key=lambda each: (-len(each.seats), each.way.equation))


def best_way(deal: Deal) -> Way:
    best = deal.best()
    assert best, "only a deal with a solution is sent or printed"
    return Way(deal, best.cards, best.steps)


def _commonest(ways: Sequence[Way]) -> Way:
    """The order and grouping that most of its finders used."""
    uses = Counter(way.equation for way in ways)
    return min(ways, key=lambda way: (-uses[way.equation], len(way.equation), way.equation))
