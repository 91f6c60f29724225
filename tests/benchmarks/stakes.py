"""Whether being right is what wins: python -m tests.benchmarks.stakes [GAME ...]

Simulated children play skills' presets at real tables, in a throwaway database. They always find
the play, and differ only in how often a first try is right. It exits non-zero on a missed target.
"""

import os
import sys
from functools import partial
from itertools import cycle
from random import Random
from statistics import fmean

import django
from django.core.management import call_command

os.environ.pop("DATABASE_URL", None)
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from classroom.assignments.presets import PRESETS  # noqa: E402
from games.engine.rival import MATCHED  # noqa: E402
from games.tables import play  # noqa: E402
from games.tables.draft import Timing  # noqa: E402
from tests.cast import make_class, make_student, make_teacher  # noqa: E402
from tests.playing import computer, open_game, person  # noqa: E402

from .players import Player  # noqa: E402

GAMES = 200  # for each figure
SKILLS = ("within-20", "times-6-9", "decimals", "like-fractions")
KEYS = ("war", "salute", "quad", "beat-the-dealer")
SHARES = (0.5, 0.65, 0.8, 0.95, 1)
GAMES_A_CHILD = 25


def _view(table, number):
    return table.engine.view(table.position, number)


def play_one(key, skill, seats, shares, seed):
    table, rng = open_game(key, seats, seed=seed, **PRESETS[f"{key}-{skill}"].options), Random(seed)
    while not table.is_over:
        number = min(table.engine.waiting_on(table.position))
        # Half of the time they pick their card with some thought, and otherwise any.
        player = Player(shares[number], chooses=rng.random() < 0.5)
        for move in player.turn(table.engine, partial(_view, table, number), rng):
            play.make_moves(table, number, table.seating[number].move_count, [(move, Timing())])
    return table.seating


def outcomes(room, key, shares, count):
    """The first child's seat and the other, for each game. Each child keeps to one skill."""
    skills = cycle(SKILLS)
    for number in range(count):
        if number % GAMES_A_CHILD == 0:
            children, skill = [make_student(room, "Sample") for _share in shares], next(skills)
        seats = [*map(person, children), computer(MATCHED)][:2]
        yield play_one(key, skill, seats, shares, f"{key} {shares} {number}")


def share_of(games, *ending):
    return 100 * fmean((own.outcome, other.outcome) == ending for own, other in games)


def figures(room, key, count):
    missing = outcomes(room, key, [0], GAMES_A_CHILD)
    yield (
        "The most scored by missing every sum at first",
        max(own.score for own, _ in missing),
        0,
        20,
    )
    duels = list(outcomes(room, key, [0.95, 0.65], count))
    yield "Wins of 95% right over 65% right, %", share_of(duels, "won", "lost"), 80, 100
    for right in SHARES:
        games = list(outcomes(room, key, [right], count))
        yield (
            f"Wins of {right:.0%} right over Just right, %",
            share_of(games, "won", "lost"),
            45,
            65,
        )
        yield f"Ties of {right:.0%} right, %", share_of(games, "won", "won"), 0, 14.9


def main():
    call_command("migrate", verbosity=0)
    room, missed = make_class(make_teacher("Sample Teacher")), 0
    for key in sys.argv[1:] or KEYS:
        for title, figure, low, high in figures(room, key, GAMES):
            is_met = low <= figure <= high
            missed += not is_met
            print(f"{key:16} {title:48} {figure:5.1f} {'' if is_met else 'MISSED'}", flush=True)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
