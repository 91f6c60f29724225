"""A year of daily practice for awkward children: python -m tests.benchmarks.practice

It prints a row for each kind of child, and exits non-zero if a target is missed. The choosing, the
dealer, the rules and the record are the real ones. The children are classroom/hosting/sample's.
"""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, date, datetime, time, timedelta
from random import Random
from statistics import fmean

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from classroom.learning import needs  # noqa: E402
from classroom.learning.choosing import Focus  # noqa: E402
from classroom.learning.course import ORDER, rank  # noqa: E402
from classroom.learning.evidence import Ruled, Ruling  # noqa: E402
from classroom.learning.memory import QUICK_SECONDS, FactState  # noqa: E402
from classroom.learning.models import Day  # noqa: E402
from games.engine.skills import FACTS, SKILLS, draw, fact_problem  # noqa: E402
from tests.benchmarks.practice_children import KINDS, Child, Steady  # noqa: E402

FIRST_DAY = date(2026, 9, 1)
KNOWN, HARD = 0.93, 0.5


def school_days(count):
    """Four a week."""
    days = (FIRST_DAY + timedelta(offset) for offset in range(count * 2))
    return [day for day in days if day.weekday() < 4][:count]


def practice(child, day, grade):
    row = Day(date=day, began_at=datetime.combine(day, time(9), UTC), grade=grade, minutes=10)
    child.asked = []
    for _game in child.day(row, Focus()):
        pass
    return row


def true_share(pupil, skill):
    rng = Random(0)
    return fmean(pupil.chance(draw(skill, step, rng)) for step in (2, 3) for _ in range(10))


def truly_fluent(pupil):
    problems = (fact_problem(fact, Random(0)) for fact in FACTS)
    return sum(
        pupil.chance(one) >= 0.9 - pupil.slips and pupil.usual_thought(one) <= QUICK_SECONDS
        for one in problems
    )


def is_well_placed(child):
    """Nothing that they cannot do is passed, and their work is not on what they have long known."""
    record, pupil = child.record, child.pupil
    passed = [key for key, mastery in record.skills.items() if mastery.is_passed]
    work = needs.skills_to_work_on(record)
    too_low = work and rank(work[0]) < rank(pupil.own) - 2 and true_share(pupil, work[0]) > 0.9
    return not (record.placement or too_low or any(true_share(pupil, k) < HARD for k in passed))


def year(job):
    name, number, count = job
    kind = KINDS[name]
    child = Child.of(kind, Random(f"{name} {number}"))
    record, found = child.record, Counter()
    hole = next(iter(kind.holes), None)
    shares, facts_days, last = [], [], FIRST_DAY
    for count_so_far, day in enumerate(school_days(count)):
        if not child.comes(count_so_far, (day - last).days):
            last = day
            continue
        last, before = day, {key: (m.is_passed, m.step) for key, m in record.skills.items()}
        row = practice(child, day, kind.grade)
        asked = child.asked
        found["days"] += 1
        found["done"] += row.is_done
        found["back"] += any(
            (was_passed and not record.skills[key].is_passed)
            or (not was_passed and record.skills[key].step < step)
            for key, (was_passed, step) in before.items()
        )
        found["hard"] += fmean(one.chance < HARD for one in asked) > 0.5
        found["easy"] += fmean(one.chance >= KNOWN and one.is_quick for one in asked) > 0.5
        found["stuck"] += bool(needs.stuck_on(record))
        found["new"] = max(found["new"], sum(one.is_new for one in asked))
        if fmean(one.is_fact for one in asked) > 0.75 and not is_finished(child):
            tens = (row.last_at - row.began_at) / timedelta(minutes=10)
            needed = sum(one.chance < KNOWN or not one.is_quick for one in asked)
            facts_days.append((row.answers / tens, needed / tens))
        if kind.first_day and "mended" not in found and count_so_far and is_well_placed(child):
            found["mended"] = count_so_far
        if hole and "found" in found and true_share(child.pupil, hole) < 0.7:
            shares.append(fmean(one.skill == hole for one in asked))
        if hole and "found" not in found and hole in needs.skills_to_work_on(record):
            found["found"] = count_so_far + 1
    return {
        **found,
        **({"mended": found.get("mended", count)} if kind.first_day else {}),
        **(
            {"found": found.get("found", count), "share": fmean(shares[:10] or [1])} if hole else {}
        ),
        "fluent": len(record.facts_that_are(FactState.FLUENT)),
        "true": truly_fluent(child.pupil),
        "passed": sum(mastery.is_passed for mastery in record.skills.values()),
        "answers": fmean(day[0] for day in facts_days) if facts_days else None,
        "needed": fmean(day[1] for day in facts_days) if facts_days else None,
    }


def is_finished(child):
    return not any(SKILLS[key].facts for key in needs.skills_to_work_on(child.record))


def masters(job):
    """Whether a child who is always this often right on one skill masters it in ten days on it."""
    right, number = job
    skill = ORDER[number % len(ORDER)]
    child = Child(Steady(skill, Random(f"{right} {number}"), right=right), 1)
    child.record.take_in(Ruled(FIRST_DAY, Ruling.MOVE, skill))
    for day in school_days(40):
        practice(child, day, SKILLS[skill].grade)
        mastery = child.record.skills[skill]
        if mastery.mastered_on or mastery.days >= 10:
            break
    return bool(mastery.mastered_on)


COLUMNS = {
    "done": "Days done",
    "passed": "Skills passed",
    "back": "Most steps back",
    "hard": "Too hard",
    "easy": "Too easy",
    "stuck": "Stuck",
    "fluent": "Fluent",
    "true": "Truly",
    "new": "Most new facts",
    "answers": "Answers",
    "needed": "Needed",
    "mended": "Mended by",
    "found": "Hole found by",
    "share": "Its share",
}
WORST = ("back", "new", "mended", "found")


def summarize(years):
    row = {}
    for column in COLUMNS:
        if values := [one[column] for one in years if one.get(column) is not None]:
            row[column] = max(values) if column in WORST else fmean(values)
    return row


def targets(rows, mastered):
    typical = [row for name, row in rows.items() if name.startswith("Typical")]

    def each(column):
        return [row[column] for row in rows.values() if column in row]

    def of_typical(column):
        return [row[column] for row in typical if column in row]

    errors = [abs(row["fluent"] - row["true"]) / max(row["true"], 20) for row in rows.values()]
    yield "Master in ten days at 60% right, %", 100 * mastered[0.6], "<", 5
    yield "Master in ten days at 90% right, %", 100 * mastered[0.9], ">", 95
    yield "Error in June's count of fluent facts, worst kind, %", 100 * max(errors), "<=", 10
    yield "Days to mend a false placement", max(each("mended"), default=0), "<=", 5
    yield "Days to find a hole", max(each("found"), default=0), "<=", 10
    yield "Share of work on a hole, least, %", 100 * min(each("share"), default=1), ">=", 25
    yield "Steps back, for any child", max(each("back")), "<=", 10
    yield "Typical child's days far too hard", max(of_typical("hard"), default=0), "<=", 10
    yield "Typical child's days far too easy", max(of_typical("easy"), default=0), "<=", 40
    yield "Typical child's days flagged as stuck", max(of_typical("stuck"), default=0), "<=", 15
    yield (
        "Typical child's answers on a day of facts",
        min(of_typical("answers"), default=70),
        ">=",
        70,
    )
    yield "Of those, on what they need", min(of_typical("needed"), default=40), ">=", 40


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=150)
    parser.add_argument("--children", type=int, default=5, help="of each kind")
    parser.add_argument("--kinds", default="", help="only those whose names have this in them")
    parser.add_argument(
        "--trials", type=int, default=4 * len(ORDER), help="of mastery, at each share"
    )
    given = parser.parse_args()
    names = [name for name in KINDS if any(part in name for part in given.kinds.split(","))]
    rows, mastered = {}, {}
    print(f"{'':34}", *COLUMNS.values(), sep=" | ")
    with ProcessPoolExecutor() as pool:
        jobs = [(name, n, given.days) for name in names for n in range(given.children)]
        years = pool.map(year, jobs)
        for name in names:
            row = rows[name] = summarize([next(years) for _ in range(given.children)])
            cells = (
                f"{row[key]:{len(title)}.{'0%' if key == 'share' else '0f'}}"
                if key in row
                else " " * len(title)
                for key, title in COLUMNS.items()
            )
            print(f"{name:34}", *cells, sep=" | ", flush=True)
        for right in (0.6, 0.9):
            trials = list(pool.map(masters, [(right, n) for n in range(given.trials)]))
            mastered[right] = fmean(trials or [right > 0.7])
    missed = 0
    for title, figure, sign, target in targets(rows, mastered):
        is_met = {"<": figure < target, ">": figure > target}.get(sign[0]) or (
            "=" in sign and figure == target
        )
        missed += not is_met
        print(f"{title}: {figure:.1f} ({sign} {target}) {'met' if is_met else 'MISSED'}")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
