"""What a child's day of practice takes on disk: python -m tests.benchmarks.storage

Simulated children really play each day, and the site's chores tidy each night. Nothing is copied,
since copies would compress too well in a backup.
"""

import argparse
import tempfile
from datetime import timedelta
from pathlib import Path
from random import Random

from django.db import connection

from tests.sites import use_site

SCHOOL, YEAR, MOST_BACKUPS = 500, 180, 6
SKILLS = {1: "within-10", 2: "within-20", 3: "times-2-5-10", 4: "equal-fractions", 5: "decimals"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=20)
    parser.add_argument("--days", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="cardinal-storage-") as scratch:
        use_site(Path(scratch, "data"))
        measure(options.children, options.days, Path(scratch, "site.zip"))


def measure(count, days, backup):
    from classroom.hosting import chores, shrinking
    from classroom.hosting.backups import archive
    from classroom.hosting.sample.practice import practice_on
    from classroom.hosting.sample.pupil import Pupil
    from classroom.hosting.server import launch
    from classroom.people.enrollment import erase_student
    from tests.cast import make_class, make_student, make_teacher
    from tests.classroom.practice.making import turn_on

    def size():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return Path(connection.settings_dict["NAME"]).stat().st_size

    def sizes():
        chores.tidy()
        shrinking.free_disk_space()
        archive.write(backup)
        return size(), backup.stat().st_size

    launch.prepare()
    empty = size()
    teacher = make_teacher("Sample Teacher")
    classes = {grade: make_class(teacher, f"Grade {grade}") for grade in SKILLS}
    first_day = classes[1].today - timedelta(days + 5)
    for grade, school_class in classes.items():
        turn_on(school_class, grade, started_on=first_day)
    pupils = {}
    for number in range(count):
        grade = 1 + number % len(SKILLS)
        student = make_student(classes[grade], f"Child {number}")
        pupils[student] = Pupil(SKILLS[grade], Random(number))
    # The first days, which also make each child's record, are not counted.
    for day in range(-3, days):
        if not day:
            before = sizes()
        earlier = size()
        for student, pupil in pupils.items():
            practice_on(student, pupil, [first_day + timedelta(day + 3)])
        unpacked = (size() - earlier) / count
        chores.tidy()
        shrinking.free_disk_space()
    after = sizes()
    stored, zipped = (
        (end - start) / count / days for start, end in zip(before, after, strict=True)
    )
    year = SCHOOL * YEAR * (stored + MOST_BACKUPS * zipped) + 2 * SCHOOL * unpacked
    print(f"A child's day: {unpacked / 1e3:.1f} KB, and {stored / 1e3:.1f} KB once packed")
    print(f"In a backup: {zipped / 1e3:.1f} KB")
    print(f"{SCHOOL} children for {YEAR} days: {SCHOOL * YEAR * stored / 1e9:.2f} GB")
    print(f"With {MOST_BACKUPS} backups: {year / 1e9:.2f} GB")
    for student in list(pupils)[::2]:
        erase_student(student)
    theirs = (after[0] - empty) / 2
    print(
        f"Erasing every other child gives back {(after[0] - sizes()[0]) / theirs:.0%} of their room"
    )


if __name__ == "__main__":
    main()
