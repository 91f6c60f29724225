"""Which cards children tended to play, and which strategy that resembles."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from classroom.people.models import Student
from games.engine.moves import Side
from games.engine.thirty_eight.strategies import STRATEGIES, VALUES
from games.tables.models import Turn

from .models import Lab
from .strategies import NAMED, Named

# In the order that they have on the plots' axis.
SIDES = (Side.UNDER, Side.OVER)

# A strategy must fit this share of the choices, and beat a tossed coin by this z-score.
# Without the second test, most single games played at random would fit some strategy.
_CLEAR_SHARE = 2 / 3
_BEYOND_CHANCE = 2


class CardUse(NamedTuple):
    value: int
    played: int
    held: int


class Fit(NamedTuple):
    strategy: Named
    agreed: int
    # The rounds in which the strategy liked one of the two cards better.
    choices: int

    @property
    def z_score(self) -> float:
        return (2 * self.agreed - self.choices) / sqrt(self.choices or 1)


@dataclass(frozen=True)
class Habit:
    """The choices made while going for one side, since the other calls for other cards."""

    side: Side
    # How often each pair of a card played and a card kept back came up.
    choices: Counter[tuple[int, int]] = field(default_factory=Counter)

    @property
    def cards(self) -> list[CardUse]:
        played, kept = Counter[int](), Counter[int]()
        for (chosen, other), times in self.choices.items():
            played[chosen] += times
            kept[other] += times
        return [CardUse(value, played[value], played[value] + kept[value]) for value in VALUES]

    @cached_property
    def fit(self) -> Fit | None:
        """None if no strategy fits better than chance."""
        fits = [fit for fit in map(self._fit, NAMED) if fit.agreed >= _CLEAR_SHARE * fit.choices]
        best = max(fits, key=lambda fit: fit.z_score)
        return best if best.z_score >= _BEYOND_CHANCE else None

    @property
    def resembles(self) -> Named:
        return self.fit.strategy if self.fit else NAMED["random"]

    def _fit(self, key: str) -> Fit:
        ranks = STRATEGIES[key].ranks
        agreed = choices = 0
        for (played, kept), times in self.choices.items():
            agreed += times * (ranks[played - 1] < ranks[kept - 1])
            choices += times * (ranks[played - 1] != ranks[kept - 1])
        return Fit(NAMED[key], agreed, choices)


def habits(lab: Lab, student: Student | None = None) -> dict[int, dict[Side, Habit]]:
    """By child and side, for this child or else the whole class. Only their own moves count."""
    turns = Turn.objects.filter(seat__table__in=lab.finished_tables)
    if student:
        turns = turns.filter(seat__player=student.pk)
    found: dict[int, dict[Side, Habit]] = defaultdict(dict)
    rows = turns.values_list("seat__player", "seat__side", "cards", "played")
    for child, side, (first, second), (played,) in rows:
        habit = found[child].setdefault(Side(side), Habit(Side(side)))
        # Two cards of one value leave nothing to choose.
        if first != second:
            habit.choices[played, first + second - played] += 1
    return dict(found)


def pooled(children: dict[int, dict[Side, Habit]]) -> list[tuple[Habit, list[tuple[Named, int]]]]:
    """For each side: everyone's choices together, and how many children resemble each strategy."""
    sides = []
    for side in SIDES:
        if theirs := [child[side] for child in children.values() if side in child]:
            together = Habit(side, sum((habit.choices for habit in theirs), Counter()))
            sides.append((together, Counter(habit.resembles for habit in theirs).most_common()))
    return sides
