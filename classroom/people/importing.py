"""Bringing a class list into a class: who is new, and who is already there."""

import time
from collections.abc import Collection, Sequence

from django.db import transaction
from msgspec.structs import asdict

from classroom.rosters.reading import RosterStudent

from .enrollment import prepare_newcomers, save_newcomers
from .matching import IDENTIFIERS, match_among, surely_same
from .models import Class, Student

# No move can be saved while an import holds SQLite's write lock. So a list longer than a class is
# saved a part at a time, and if that is cut short, importing it again adds the rest.
_ROWS_AT_ONCE = 40
SECONDS_BETWEEN = 0.08


def match(school_class: Class, listed: Sequence[RosterStudent]) -> list[Student | None]:
    """For each child listed, the same child in the class or since moved out of it, or None."""
    present = school_class.students.order_by("pk")
    moved = school_class.former_students.exclude(school_class=school_class).order_by("pk")
    return match_among([*present, *moved], listed)


def add_newcomers(
    school_class: Class, listed: Sequence[RosterStudent], namesakes: Collection[int] = ()
) -> int:
    """Add those not yet in the class, and return how many. Nobody is renamed or removed.

    `namesakes` are positions in the list that the teacher says are new, whoever they match.
    """
    size, added = school_class.students.count(), 0
    matches = match(school_class, listed)
    newcomers = {
        index: Student(**asdict(child))
        for index, (child, student) in enumerate(zip(listed, matches, strict=True))
        if student is None
        or (index in namesakes and _can_add_as_well(school_class, child, student))
    }
    prepare_newcomers(school_class, list(newcomers.values()))
    for start in range(0, len(listed), _ROWS_AT_ONCE):
        if start:
            time.sleep(SECONDS_BETWEEN)
        rows = range(len(listed))[start : start + _ROWS_AT_ONCE]
        with transaction.atomic():
            # Holding the class's row, and counting again, makes a double click add nobody twice.
            school_class.lock()
            if school_class.students.count() != size + added:
                break
            for index in rows:
                student = matches[index]
                if (
                    index not in newcomers
                    and student
                    and student.school_class_id == school_class.pk
                ):
                    fill_in(student, listed[index])
            batch = [newcomers[index] for index in rows if index in newcomers]
            save_newcomers(school_class, batch)
        added += len(batch)
    else:
        return added
    # Somebody else has changed the class meanwhile, so the rest is worked out afresh.
    return added + add_newcomers(school_class, listed, [n for n in namesakes if n >= start])


def could_be_namesake(child: RosterStudent, student: Student) -> bool:
    """Whether these two were matched on a name alone, or on an identifier alone."""
    return not surely_same(child, student)


def _can_add_as_well(school_class: Class, child: RosterStudent, student: Student) -> bool:
    return student.school_class_id != school_class.pk or could_be_namesake(child, student)


def fill_in(student: Student, child: RosterStudent) -> None:
    """A child who was first typed in by name gains the identifiers that exports need."""
    fields = [
        field
        for field in (*IDENTIFIERS, "section")
        if getattr(child, field) not in ("", getattr(student, field))
    ]
    for field in fields:
        setattr(student, field, getattr(child, field))
    student.save(update_fields=fields)
