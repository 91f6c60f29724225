"""Every teacher's page after a school year: python -m tests.benchmarks.reports

Builds a throwaway school and a tenth of one (on PostgreSQL with DATABASE_URL set), and gives each
page's median time through Django's test client, for a teacher with three classes of thirty.
The class whose pages are timed has also practiced for ten minutes on every school day.
Beside it is this process's CPU time, which a busy machine disturbs less.
"""

import argparse
import os
import sys
import time
from statistics import median

import django
from django.core.management import call_command
from django.db import connection
from django.test import override_settings
from django.test.utils import setup_databases, teardown_databases
from django.urls import reverse

STUDENTS = 1_000
BUDGET_MS = 300
MOST_GROWTH = 2
RUNS = 7


def pages(school_class):
    student = school_class.students.earliest("pk")
    seat = student.user.seats.filter(table__class_game__assignment__isnull=False).latest("pk")
    assignment = seat.table.class_game.assignment
    routes = {
        (): ["people:classes", "admin:index", "admin:people_teacher_changelist"],
        (school_class.pk,): [
            *("reports:class", "reports:gradebook", "reports:standards", "reports:export"),
            *("reports:families", "assignments:list", "assignments:create", "live_class:board"),
            *("checks:list", "practice:steer", "practice:focus"),
            *("people:students", "people:cards", "people:class-settings", "people:delete-class"),
        ],
    }
    found = {name: reverse(name, args=args) for args, names in routes.items() for name in names}
    for name, *rows in [
        ("reports:student", student),
        ("reports:family", student),
        ("lessons:flash-cards", student),
        ("admin:reports_dailypractice_change", student),
        ("reports:work", assignment, student),
        ("people:student", student),
        ("people:delete-student", student),
        ("assignments:detail", assignment),
        ("assignments:edit", assignment),
        ("assignments:adjust", assignment, student),
        ("tables:replay", seat.table),
        ("admin:reports_gamescore_change", seat),
        ("admin:reports_assignmentscores_change", assignment),
    ]:
        found[name] = reverse(name, args=[row.pk for row in rows])
    games = reverse("admin:reports_gamescore_changelist")
    assignments = reverse("admin:reports_assignmentscores_changelist")
    return found | {
        "admin games": games,
        "admin games, last page": f"{games}?p=300",
        "admin games, by class": f"{games}?class={school_class.pk}",
        "admin games, by assignment": f"{games}?assignment={assignment.pk}",
        "admin games, by game and date": f"{games}?game=quad&date=week",
        "admin games, searched": f"{games}?q=child+2",
        "admin games, sorted by score": f"{games}?o=5",
        "admin practice": reverse("admin:reports_dailypractice_changelist"),
        "admin assignments": assignments,
        "admin assignments, by class": f"{assignments}?class={school_class.pk}",
    }


def time_pages(school_class):
    from tests.cast import client_for

    client, times = client_for(school_class.teachers.get()), {}
    for name, url in pages(school_class).items():
        runs = []
        for _run in range(RUNS):
            began, cpu = time.perf_counter(), time.process_time()
            response = client.get(url, SERVER_NAME="localhost")
            runs.append((time.perf_counter() - began, time.process_time() - cpu))
            assert response.status_code == 200, (url, response.status_code)
        times[name] = [1000 * median(seconds) for seconds in zip(*runs, strict=True)]
    return times


def measure(size, years):
    from games.tables.models import GameSession, Seat, Turn
    from games.tables.packing import count_answers
    from tests.benchmarks import school_year

    call_command("flush", interactive=False)
    began = time.perf_counter()
    school_class = school_year.build(size, years)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, in a year.
    games, turns = GameSession.objects.count(), Turn.objects.count()
    answers = count_answers(Seat.objects.all())
    print(
        f"{size:,} students: {games:,} games, {turns:,} turns and {answers:,} answers"
        f" on {connection.display_name}, built in {time.perf_counter() - began:.0f} s",
        flush=True,
    )
    return time_pages(school_class)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=int, help="compare one year with so many, and not a tenth")
    years = parser.parse_args().years
    sizes = {"A tenth": (STUDENTS // 10, 1), "School": (STUDENTS, 1)}
    if years:
        sizes = {"A year": (STUDENTS, 1), f"{years} years": (STUDENTS, years)}
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        with override_settings(WHITENOISE_AUTOREFRESH=False):
            small, large = [measure(*size) for size in sizes.values()]
    finally:
        teardown_databases(databases, verbosity=0)

    heading = "".join(f"{title:>10}" for title in sizes) + f"{'Growth':>8}"
    print(f"\n{'':40}{'Elapsed':>28}{'CPU':>28}\n{'Page':40}{heading}{heading}")
    missed = []
    for name in large:
        pairs = list(zip(small[name], large[name], strict=True))
        print(f"{name:40}" + "".join(f"{a:7.0f} ms{b:7.0f} ms{b / a:8.2f}" for a, b in pairs))
        before, after = pairs[0]
        if after >= BUDGET_MS or after > MOST_GROWTH * before:
            missed.append(name)
    if missed:
        sys.exit(f"Over {BUDGET_MS} ms or {MOST_GROWTH} times as slow: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
