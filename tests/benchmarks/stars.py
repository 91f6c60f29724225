"""Whether the weakest child earns as fast as the strongest: python -m tests.benchmarks.stars

Simulated children of three grades practice through the real code, in a throwaway database.
"""

import os
import sys
from datetime import date, timedelta
from random import Random
from statistics import fmean

import django
from django.test.utils import setup_databases, teardown_databases

DAYS = [date(2026, 9, 7) + timedelta(weeks=n // 5, days=n % 5) for n in range(21)]
LEAST_SHARE = 0.95  # of the strongest children's stars
# Skills beyond the start of the grade, how fast they learn and work, and how often they slip.
KINDS = {
    "Weakest": (-3, 0.25, 1.5, 0.12),
    "Middling": (0, 1, 1, 0.04),
    "Strongest": (3, 3, 0.7, 0.01),
}


def make_pupil(kind, grade):
    from classroom.hosting.sample.pupil import Pupil
    from classroom.learning.course import ORDER
    from games.engine.skills import SKILLS
    from tests.classroom.practice.rewards.making import Tapper

    rng = Random(f"{kind} {grade}")
    if kind not in KINDS:
        return Tapper(ORDER[0], rng)
    beyond, learns, pace, slips = KINDS[kind]
    first = sum(skill.grade < grade for skill in SKILLS.values())
    own = ORDER[min(max(first + beyond, 0), len(ORDER) - 1)]
    return Pupil(own, rng, learns=learns, pace=pace, slips=slips)


def measure(kind):
    """For a child of this kind in each grade: stars and days done."""
    from classroom.hosting.sample.practice import practice_on
    from classroom.practice.rewards.collection import collection_of
    from tests.cast import make_class, make_student, make_teacher
    from tests.classroom.practice.making import turn_on

    for grade in (1, 3, 5):
        school_class = make_class(make_teacher("Sample Teacher"))
        turn_on(school_class, grade)
        child = make_student(school_class, kind)
        practice_on(child, make_pupil(kind, grade), DAYS)
        collection = collection_of(child)
        yield collection.stars, len(collection.earned)


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    print(f"After {len(DAYS)} days{'Stars':>9}{'Range':>10}{'Days done':>11}")
    means = {}
    try:
        for kind in (*KINDS, "Tapping"):
            stars, done = zip(*measure(kind), strict=True)
            means[kind], spread = fmean(stars), f"{min(stars)}–{max(stars)}"
            figures = f"{means[kind]:9.1f}{spread:>10}{fmean(done):11.1f}"
            print(f"{kind:13}{figures}", flush=True)
    finally:
        teardown_databases(databases, verbosity=0)
    if means["Weakest"] < LEAST_SHARE * means["Strongest"] or means["Tapping"]:
        sys.exit(f"The weakest must earn {LEAST_SHARE:.0%} as much, and tapping nothing.")


if __name__ == "__main__":
    main()
