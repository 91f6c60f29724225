"""How long the solver takes from cold, in CPU time: python -m tests.benchmarks.solver

Exits non-zero if a row misses its limit.
"""

import argparse
import sys
import time
from collections import Counter
from functools import partial
from itertools import combinations, count
from random import Random

from games.engine.arithmetic import Arithmetic
from games.engine.solver import hands, helpful_cards, most_cards, nearest, tables
from games.engine.solver.search import Search, splits

P99_LIMIT, WORST_LIMIT = 20, 250  # milliseconds
VALUES, TARGETS = range(1, 15), range(1, 29)
CACHES = (tables._most_cards, hands._nearest, hands._least_distance)


def dealt(rng, sizes):
    """Cards and a target of one or two cards, from a shuffled deck."""
    deck = [*range(1, 14)] * 4 + [rng.choice(VALUES)] * 2
    rng.shuffle(deck)
    target = sum(deck.pop() for _ in range(rng.randint(1, 2)))
    return deck[: rng.choice(sizes)], target


def few_values(rng):
    """Two or three values, or only even ones, or only multiples of three."""
    values = rng.choice([rng.sample(VALUES, 2), rng.sample(VALUES, 3), VALUES[1::2], VALUES[2::3]])
    cards = [*values] * 4 + [rng.choice(values)] * 2
    return rng.sample(cards, rng.randint(5, len(cards))), rng.choice(TARGETS)


def hard_deals():
    """Every deal of five or more cards that no opening and running total solves.

    Only these can need the whole search. A running total survives one more pair of equal cards,
    added and subtracted, so a hard table either has no pair or is a smaller hard table and a pair.
    That makes the list complete for all tables with up to six cards of a value.
    """
    search, hard = Search(Arithmetic.WHOLE), {}
    for size in count(1):
        candidates = dict.fromkeys(combinations(VALUES, size), TARGETS)
        for cards, targets in hard.get(size - 2, {}).items():
            for value in VALUES:
                if cards.count(value) <= 4:
                    candidates[tuple(sorted((*cards, value, value)))] = targets
        if not candidates and not hard[size - 1]:
            break
        hard[size] = {
            cards: missed
            for cards, targets in candidates.items()
            if (missed := missed_by_running_totals(cards, targets, search))
        }
    return [
        (cards, target)
        for size in range(5, len(hard) + 1)
        for cards, targets in hard[size].items()
        for target in targets
    ]


def missed_by_running_totals(cards, targets, search):
    for size in range(1, tables._LONGEST_OPENING + 1):
        for opening, rest in splits(cards, size):
            zero = sum(rest)
            totals = sum(1 << zero + value for value, _ in search.values(opening) if value < 999)
            for card in rest:
                totals = totals << card | totals >> card
            if not (targets := [target for target in targets if not totals >> zero + target & 1]):
                return []
    return targets


def odds(hand, target, arithmetic):
    unseen = Counter([*range(1, 14)] * 4 + [1, 1]) - Counter(hand)
    return helpful_cards(hand, list(unseen.elements()), target, arithmetic)


def cold_milliseconds(solve):
    for cache in CACHES:
        cache.cache_clear()
    start = time.process_time()
    solve()
    return (time.process_time() - start) * 1000


def report(name, solve, deals, p99_limit=P99_LIMIT):
    """Print a row for each kind of arithmetic, and say whether all met their limits."""
    all_met = True
    for arithmetic in Arithmetic:
        times = sorted(cold_milliseconds(partial(solve, *deal, arithmetic)) for deal in deals)
        median, p99, worst = times[len(times) // 2], times[len(times) * 99 // 100], times[-1]
        met = p99 < p99_limit and worst < WORST_LIMIT
        all_met &= met
        figures = f"{len(times):7}{median:8.2f}{p99:8.2f}{worst:8.2f}"
        print(f"{name:36}{arithmetic:13}{figures}{'' if met else '  too slow'}", flush=True)
    return all_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="how many deals a row samples")
    size = parser.parse_args().deals
    rng = Random(38)

    def sample(deal, *arguments):
        return [deal(rng, *arguments) for _ in range(size)]

    hard = hard_deals()
    five = [deal for deal in hard if len(deal[0]) == 5]
    hard_hands = rng.sample(five, min(size, len(five)))
    hard_tables = [deal for deal in hard if len(deal[0]) > 5]
    largest = max(len(cards) for cards, _ in hard)
    print(f"{len(hard)} deals of five or more cards are hard. The largest has {largest} cards.\n")
    print(f"{'':49}{'deals':>7}{'median':>8}{'p99':>8}{'worst':>8}  (ms)")
    results = [
        report("Quad, 4 to 8 cards", most_cards, sample(dealt, range(4, 9))),
        report("Quad after passes, 9 to 52 cards", most_cards, sample(dealt, range(9, 53))),
        report("Quad, few values", most_cards, sample(few_values)),
        report("Quad, hard tables of 5", most_cards, hard_hands),
        report("Quad, every hard table of 6 or more", most_cards, hard_tables),
        report("Beat the Dealer, 2 to 4 cards", nearest, sample(dealt, range(2, 5))),
        report("Beat the Dealer, 5 cards", nearest, sample(dealt, [5])),
        report("Beat the Dealer, hard hands of 5", nearest, hard_hands),
        report("Odds of a card helping 2 or 3", odds, sample(dealt, [2, 3])),
        # Only worked out when a child asks, never while a move is marked.
        report("Odds of a card helping 4", odds, sample(dealt, [4]), p99_limit=WORST_LIMIT),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
