"""Fixed ways of playing 38, and many games between two of them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

from msgspec import Struct

from ..cards import SUITS

VALUES = range(1, 11)


class Strategy(Struct, frozen=True):
    """Plays the card that it ranks first, and of two that it ranks alike, the first dealt."""

    ranks: tuple[int, ...]  # for the cards 1 to 10; lower is better liked

    @classmethod
    def from_ranking(cls, ranking: Sequence[int]) -> "Strategy":
        """From the cards 1 to 10, with the favorite first."""
        if sorted(ranking) != list(VALUES):
            raise ValueError("A ranking has each of the cards 1 to 10 once.")
        return _ranked_by(ranking.index)

    def choose(self, first: int, second: int) -> int:
        return second if self.ranks[second - 1] < self.ranks[first - 1] else first


def _ranked_by(rank: Callable[[int], int]) -> Strategy:
    return Strategy(tuple(map(rank, VALUES)))


STRATEGIES = {
    # The first card dealt from a shuffled deck is a random one of the two.
    "random": _ranked_by(lambda value: 0),
    "middle": _ranked_by(lambda value: abs(2 * value - 11)),
    "low": _ranked_by(lambda value: value),
    "high": _ranked_by(lambda value: -value),
    "extreme": _ranked_by(lambda value: -abs(2 * value - 11)),
}


def simulate(first: Strategy, second: Strategy, games: int, seed: int | str) -> Counter[int]:
    """How many of the games ended on each total."""
    return Counter(islice(game_totals(first, second, seed), games))


def game_totals(first: Strategy, second: Strategy, seed: int | str) -> Iterator[int]:
    """The total of one game after another, without end."""
    # Of all that `Random` offers, only `random()` is promised to stay the same between Pythons.
    draw = Random(seed).random
    one, two = _choices(first), _choices(second)
    deck = [*VALUES] * len(SUITS)
    while True:
        deck.sort(key=lambda _: draw())
        cards = iter(deck)
        rounds = zip(cards, cards, cards, cards, strict=True)
        yield sum([abs(one[a][b] - two[c][d]) for a, b, c, d in rounds])


def _choices(strategy: Strategy) -> dict[int, dict[int, int]]:
    return {
        first: {second: strategy.choose(first, second) for second in VALUES} for first in VALUES
    }
