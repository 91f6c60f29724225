"""How the totals of some games fell."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from games.engine.moves import Side
from games.engine.thirty_eight.state import LINE


@dataclass(frozen=True)
class Distribution:
    """The measures of center and spread need at least one game."""

    name: str
    # The number of games that ended on each total.
    counts: Mapping[int, int]
    note: str = ""

    @property
    def games(self) -> int:
        return sum(self.counts.values())

    @property
    def under(self) -> int:
        return sum(count for total, count in self.counts.items() if total < LINE)

    @property
    def exact(self) -> int:
        return self.counts.get(LINE, 0)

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
        return sum(total * count for total, count in self.counts.items()) / self.games

    @property
    def median(self) -> float:
        totals = sorted(self.counts)
        so_far = list(accumulate(self.counts[total] for total in totals))
        middles = ((self.games - 1) // 2, self.games // 2)
        return sum(totals[bisect_right(so_far, place)] for place in middles) / 2

    @property
    def mean_absolute_deviation(self) -> float:
        mean = self.mean
        return sum(abs(total - mean) * count for total, count in self.counts.items()) / self.games
