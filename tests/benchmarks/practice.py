"""Daily practice on simulated children: python -m tests.benchmarks.practice

Weeks of practice run in memory, through the real choosing, dealer and rules. The pace and the cost
of starting are taken at the real pages, on a throwaway database (PostgreSQL with DATABASE_URL set).
It exits non-zero if a target about the children is missed.
"""

import argparse
import os
import sys
import time
from functools import partial
from multiprocessing import get_context
from statistics import fmean, median

import django

PLACED, IN_BAND, FOUND, TIMES_AS_OFTEN, ANSWERS, START_MS = 0.85, 0.8, 0.8, 5, 35, 100
A_CHEAT_FOR_EVERY = 20  # children, of each kind


def show(name, figure, target="", met=True):
    print(f"{name:<62}{figure:>16}  {target}{'' if met else '  MISSED'}", flush=True)
    return met


def children(count, days, jobs, first):
    from .practice_children import Guesser, Passer, follow

    cheats = range(first, first + max(count // A_CHEAT_FOR_EVERY, 7))
    with get_context("fork").Pool(jobs) as pool:
        honest = pool.map(partial(follow, days=days), range(first, first + count))
        guessers = pool.map(partial(follow, days=days, kind=Guesser), cheats)
        passers = pool.map(partial(follow, days=days, kind=Passer), cheats)

    placed = fmean(each.placed is not None and abs(each.placed - each.own) <= 1 for each in honest)
    weeks = [week for each in honest for week in each.weeks]
    in_band = fmean(0.7 <= week <= 0.9 for week in weeks)
    found = fmean(each.found == 5 for each in honest)
    met = [each for each in honest if each.met_weak is not None]
    times = fmean(each.met_weak for each in met) / fmean(each.met_known for each in met)
    moved_up = sum(each.moved_up for each in guessers + passers)

    yield show("Placed within one skill on the first day", f"{placed:.1%}", "85%", placed >= PLACED)
    show("  on the very skill", f"{fmean(each.placed == each.own for each in honest):.1%}")
    yield show("Weeks at 70% to 90% right first time", f"{in_band:.1%}", "80%", in_band >= IN_BAND)
    below, above = fmean(week < 0.7 for week in weeks), fmean(week > 0.9 for week in weeks)
    show("  below, above", f"{below:.1%}, {above:.1%}")
    yield show("All five weak facts found in five days", f"{found:.1%}", "80%", found >= FOUND)
    yield show(
        "  then met, against a known fact", f"{times:.1f} times", "5", times >= TIMES_AS_OFTEN
    )
    for name, early in ("in the first two skills", True), ("in later skills", False):
        if group := [each for each in met if (each.own < 2) == early]:
            weak, known = fmean(e.met_weak for e in group), fmean(e.met_known for e in group)
            show(f"    a day, {name}", f"{weak:.1f} to {known:.2f}")
    own_ratio = fmean(each.met_weak >= TIMES_AS_OFTEN * each.met_known for each in met)
    show("    children whose own ratio is five or more", f"{own_ratio:.1%}")
    figure = f"{moved_up} of {2 * len(cheats)}"
    yield show("Guessers and passers who ever moved up", figure, "0", not moved_up)
    for name, group in ("guessers", guessers), ("passers", passers), ("honest children", honest):
        show(f"  days that counted, for {name}", f"{fmean(e.days_done for e in group) / days:.1%}")
    show("Minutes that a ten-minute day took", f"{fmean(each.minutes for each in honest):.1f}")
    show("Skills gained, median", f"{median(each.gained for each in honest):.1f}")


def pages(year):
    from django.db import connection
    from django.test import override_settings
    from django.test.utils import setup_databases, teardown_databases

    from .practice_pages import answers_in_ten_minutes, starting

    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        with override_settings(ALLOWED_HOSTS=["testserver"], WHITENOISE_AUTOREFRESH=False):
            answers = answers_in_ten_minutes()
            figure = f"{fmean(answers):.0f}, least {min(answers)}"
            yield show("Answers in ten minutes", figure, "35", min(answers) >= ANSWERS)
            week, late = starting(5), starting(year)
    finally:
        teardown_databases(databases, verbosity=0)
    print(f"After {year} days of practice, on {connection.vendor}")
    for name, cost in late.items():
        took, queries = f"{cost.ms:.0f}, {cost.cpu_ms:.0f}", f"{cost.queries}, {week[name].queries}"
        if name.startswith("Rebuilding"):
            show(f"{name}: ms elapsed, of CPU", took)
        else:
            show(f"{name}: ms elapsed, of CPU", took, "100", cost.ms < START_MS)
            flat = cost.queries <= week[name].queries
            show("  queries, and after five days", queries, "no more", flat)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--children", type=int, default=301)
    parser.add_argument("--days", type=int, default=40)
    parser.add_argument("--year", type=int, default=180, help="days of practice before starting")
    parser.add_argument("--first", type=int, default=0, help="the first child's seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument("--only", choices=["children", "pages"])
    args = parser.parse_args()
    if min(args.children, args.year, args.jobs) < 1 or args.days < 10:
        parser.error("It takes at least one child, one job, ten days, and a year of one day.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

    began, met = time.monotonic(), []
    if args.only != "pages":
        print(f"{args.children} simulated children, grades 1 to 7, {args.days} school days")
        met += children(args.children, args.days, args.jobs, args.first)
    if args.only != "children":
        met += pages(args.year)
    print(f"{time.monotonic() - began:.0f} s, with {sum(os.times()[:4]):.0f} s of CPU")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
