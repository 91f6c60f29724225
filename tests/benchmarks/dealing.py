"""Dealing whole games of every skill, in CPU time: python -m tests.benchmarks.dealing

Also how often a hand of Beat the Dealer calls for its skill. Exits non-zero if a limit is missed.
"""

import argparse
import sys
import time
from itertools import product
from statistics import median, quantiles

from games.engine.cards import card
from games.engine.registry import GAMES
from games.engine.skills import BUILDING_SKILLS, STEPS, nearest_in_skill, opening_size
from games.engine.solver import hands, least_distance

P99_LIMIT = 20  # milliseconds
SHARE_OF_HANDS = 0.9
QUAD, BEAT = GAMES["quad"], GAMES["beat-the-dealer"]


def times(game, seats, skill, games):
    for step, seed in product(STEPS, range(games)):
        hands._nearest.cache_clear()
        hands._least_distance.cache_clear()
        started = time.process_time()
        game.start(seats, game.options_type(skill=skill.key, step=step), str(seed))
        yield 1000 * (time.process_time() - started)


def hands_that_call(skill, games):
    """As dealt, and as played by someone who takes cards until they can hit the target."""
    dealt = played = count = 0
    for step, seed in product(STEPS, range(games)):
        state = BEAT.start(2, BEAT.options_type(skill=skill.key, step=step), str(seed))
        for deal in state.dealt.seats[0]:
            values, target = [card(code).value for code in deal.cards], card(deal.target).value
            grown = [values[:size] for size in range(opening_size(skill), len(values) + 1)]
            exact = (hand for hand in grown if not least_distance(hand, target, skill.arithmetic))
            dealt += deal.calls_on(nearest_in_skill(deal, grown[0], target).steps)
            played += deal.calls_on(nearest_in_skill(deal, next(exact, values), target).steps)
            count += 1
    return dealt / count, played / count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each step of each row")
    games = parser.parse_args().games
    tables = [(QUAD, 2), (QUAD, QUAD.seat_counts[-1]), (BEAT, 2), (BEAT, BEAT.seat_counts[-1])]
    print("Median and p99 in ms:", *(f"{game.title} for {seats};" for game, seats in tables))
    print("then the hands that call for the skill, as dealt and as played")
    missed = False
    for skill in BUILDING_SKILLS.values():
        print(f"{skill.key:18}", end="")
        for game, seats in tables:
            taken = list(times(game, seats, skill, games))
            p99 = quantiles(taken, n=100, method="inclusive")[-1]
            missed |= p99 > P99_LIMIT
            print(f"{median(taken):8.1f}{p99:6.1f}", end="")
        shares = hands_that_call(skill, max(1, games // 5))
        missed |= min(shares) < SHARE_OF_HANDS
        print(*(f"{share:8.0%}" for share in shares))
    sys.exit(missed)


if __name__ == "__main__":
    main()
