"""What each way of playing scores: python -m tests.benchmarks.scores [GAMES]

Simulated children play the easy computer at real tables, in a throwaway database. Each plays GAMES
games of every printed preset, and a fifth as many of every skill. It fails if a mean misses.
"""

import os
import sys
from random import Random
from statistics import fmean

import django
from django.core.management import call_command

from games.engine.moves import Pass
from games.engine.refusals import Reason, Refusal
from games.engine.skills import BUILDING_SKILLS

from .players import Copier, Honest, NeverTakes, OneEasySum, OnlySums, Padder

GAMES = 10
QUAD, DEALER = "quad", "beat-the-dealer"
PRINTED = ["small-numbers", "add-subtract", "big-targets", "four-operations", "fractions"]
BEYOND_SUMS = [key for key, skill in BUILDING_SKILLS.items() if skill.needs_more_than_sums]
LAZY, FAIR, CAREFUL = (0, 40), (60, 100), (90, 100)


def everywhere(name, child, limits, games=(QUAD, DEALER)):
    return [
        (name, child, game, keys, limits)
        for game in games
        for keys in (PRINTED, [*BUILDING_SKILLS])
    ]


ROWS = [
    ("Only + and −", OnlySums(), QUAD, ["four-operations"], LAZY),
    ("Only + and −", OnlySums(), QUAD, ["fractions"], LAZY),
    *everywhere("One easy sum, then a pass", OneEasySum(), LAZY, [QUAD]),
    *everywhere("One easy sum, then an equal card", OneEasySum(matches=True), LAZY, [QUAD]),
    *everywhere("Every hint copied", Copier(), LAZY, [QUAD]),
    *[("Only + and −", OnlySums(), game, BEYOND_SUMS, LAZY) for game in (QUAD, DEALER)],
    *[("Padding", Padder(), game, BEYOND_SUMS, LAZY) for game in (QUAD, DEALER)],
    ("Never taking a card", NeverTakes(), DEALER, PRINTED, (0, 55)),
    # In a skill only a clean best play earns a whole turn, and about a quarter of these are.
    *[
        ("Right 3 in 4, best play half", Honest(finds=0.5, right=0.75), game, keys, limits)
        for game in (QUAD, DEALER)
        for keys, limits in ((PRINTED, FAIR), ([*BUILDING_SKILLS], (20, 60)))
    ],
    *everywhere("Careful", Honest(finds=0.95, right=0.97), CAREFUL),
]


def score(student, child, preset, seed):
    from tests.playing import computer, make_move, open_game, person

    table = open_game(preset.game, [person(student), computer()], seed=seed, **preset.options)
    seat, rng = table.seating[0], Random(seed)
    while not table.is_over:
        turns = seat.turn_count
        for move in child.turn(table.engine, lambda: table.engine.view(table.position, 0), rng):
            try:
                make_move(table, 0, seat.move_count, move)
            except Refusal as refusal:  # A skill's Quad is won only with every card.
                if refusal.reason is not Reason.CARDS_LEFT_OVER:
                    raise
                make_move(table, 0, seat.move_count, Pass())
            if table.game == QUAD and seat.turn_count > turns:  # In a skill it ends by itself.
                break
    return table.seats.get(number=0).score


def measure(student, games, score=score, rows=ROWS):
    """Print each row, and return those that miss."""
    from classroom.assignments.presets import PRESETS

    print(f"{'Player':33} {'Game':16} {'Presets':16} Games  Mean  Wanted  Range by preset")
    missed = []
    for name, child, game, keys, (low, high) in rows:
        in_skills = keys[0] in BUILDING_SKILLS
        count = max(1, games // 5) if in_skills else games
        means = {
            key: fmean(
                score(student, child, PRESETS[f"{game}-{key}"], f"{key} {number}")
                for number in range(count)
            )
            for key in keys
        }
        mean, ranked = fmean(means.values()), sorted(means, key=means.get)
        kind = keys[0] if len(keys) == 1 else f"{len(keys)} {'skills' if in_skills else 'printed'}"
        ends = " to ".join(f"{means[key]:.0f} {key}" for key in (ranked[0], ranked[-1]))
        figures = f"{count * len(keys):5} {mean:5.1f} {low:3}–{high:<3}"
        print(f"{name:33} {game:16} {kind:16} {figures}  {ends}", flush=True)
        if not low <= mean <= high:
            missed.append(f"{name} ({game}, {kind})")
    return missed


if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    from tests.cast import make_class, make_student, make_teacher

    student = make_student(make_class(make_teacher("Sample Teacher")), "Sample Child")
    if missed := measure(student, int(sys.argv[1]) if sys.argv[1:] else GAMES):
        sys.exit(f"These scores miss their limits: {'; '.join(missed)}.")
