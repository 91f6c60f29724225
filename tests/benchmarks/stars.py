"""Whether the weakest child earns as fast as the strongest: python -m tests.benchmarks.stars

Simulated children of every grade practice through the real code, in a throwaway database.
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
    from classroom.learning.course import ORDER, skills_before
    from tests.classroom.practice.rewards.tapper import Tapper

    rng = Random(f"{kind} {grade}")
    if kind not in KINDS:
        return Tapper(rng)
    beyond, learns, pace, slips = KINDS[kind]
    pupil = Pupil(min(max(skills_before(grade) + beyond, 0), len(ORDER) - 1), rng)
    pupil.learns, pupil.pace, pupil.slips = pupil.learns * learns, pace, slips
    return pupil


def measure(kind):
    """For a child of this kind in each grade: stars, days done and skills gained."""
    from classroom.hosting.sample.practice import practice_on
    from classroom.learning.course import GRADES
    from classroom.learning.progress import progress
    from classroom.practice.rewards.collection import collection_of
    from tests.cast import make_class, make_student, make_teacher
    from tests.classroom.practice.making import turn_on

    for grade in GRADES:
        school_class = make_class(make_teacher("Sample Teacher"))
        turn_on(school_class, grade)
        child = make_student(school_class, kind)
        practice_on(child, make_pupil(kind, grade), DAYS)
        so_far, collection = progress(child), collection_of(child)
        yield collection.stars, len(collection.earned), so_far.position - so_far.knowledge.placed_at


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    print(f"After {len(DAYS)} days{'Stars':>9}{'Range':>10}{'Days done':>11}{'Skills gained':>15}")
    means = {}
    try:
        for kind in (*KINDS, "Tapping"):
            stars, done, gained = zip(*measure(kind), strict=True)
            means[kind], spread = fmean(stars), f"{min(stars)}–{max(stars)}"
            figures = f"{means[kind]:9.1f}{spread:>10}{fmean(done):11.1f}{fmean(gained):15.1f}"
            print(f"{kind:13}{figures}", flush=True)
    finally:
        teardown_databases(databases, verbosity=0)
    if means["Weakest"] < LEAST_SHARE * means["Strongest"] or means["Tapping"]:
        sys.exit(f"The weakest must earn {LEAST_SHARE:.0%} as much, and tapping nothing.")


if __name__ == "__main__":
    main()
