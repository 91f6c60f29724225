"""Bringing a class list into a class: who is new, and who is already there."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial

from django.db import transaction
from msgspec.structs import asdict

from .enrollment import prepare_newcomers, save_newcomers
from .models import Class, Student
from .names import fold
from .rosters import RosterStudent

_IDENTIFIERS = ("canvas_id", "sis_id", "login", "email")
# No move can be saved while an import holds SQLite's write lock. So a list longer than a class is
# saved a part at a time, and if that is cut short, importing it again adds the rest.
_ROWS_AT_ONCE = 40
_SECONDS_BETWEEN = 0.08

_Child = Student | RosterStudent


def match(school_class: Class, listed: Sequence[RosterStudent]) -> list[Student | None]:
    """For each child listed, the one in the class who is the same child, or None.

    The surest evidence is used first, and each child in the class is matched at most once, so
    a second child of one name is a newcomer.
    """
    matches: list[Student | None] = [None] * len(listed)
    unmatched = {student.pk: student for student in school_class.students.order_by("pk")}
    keys: list[Callable[[_Child], str]] = [partial(_identifier, field) for field in _IDENTIFIERS]
    keys += [lambda child: child.name, lambda child: fold(child.name)]
    for key in keys:
        candidates = defaultdict(list)
        for student in unmatched.values():
            candidates[key(student)].append(student)
        for index, child in enumerate(listed):
            if matches[index] or not key(child):
                continue
            alike = candidates[key(child)]
            if found := next((each for each in alike if _same(child, each) is not False), None):
                alike.remove(found)
                matches[index] = unmatched.pop(found.pk)
    return matches


def add_newcomers(
    school_class: Class, listed: Sequence[RosterStudent], namesakes: Collection[int] = ()
) -> int:
    """Add those not yet in the class, and return how many. Nobody is renamed or removed.

    `namesakes` are positions in the list that the teacher says are new, whatever their names.
    """
    size, added = school_class.students.count(), 0
    matches = match(school_class, listed)
    newcomers = {
        index: Student(**asdict(child))
        for index, (child, student) in enumerate(zip(listed, matches, strict=True))
        if student is None or (index in namesakes and could_be_namesake(child, student))
    }
    prepare_newcomers(school_class, list(newcomers.values()))
    for start in range(0, len(listed), _ROWS_AT_ONCE):
        if start:
            time.sleep(_SECONDS_BETWEEN)
        rows = range(len(listed))[start : start + _ROWS_AT_ONCE]
        with transaction.atomic():
            # Holding the class's row, and counting again, makes a double click add nobody twice.
            school_class.lock()
            if school_class.students.count() != size + added:
                break
            for index in rows:
                if index not in newcomers and (student := matches[index]):
                    _fill_in(student, listed[index])
            batch = [newcomers[index] for index in rows if index in newcomers]
            save_newcomers(school_class, batch)
        added += len(batch)
    else:
        return added
    # Somebody else has changed the class meanwhile, so the rest is worked out afresh.
    return added + add_newcomers(school_class, listed, [n for n in namesakes if n >= start])


def could_be_namesake(child: RosterStudent, student: Student) -> bool:
    """Whether these two were matched on nothing but their names."""
    return _same(child, student) is None


def _identifier(field: str, child: _Child) -> str:
    value: str = getattr(child, field)
    return value.casefold()


def _same(child: RosterStudent, student: Student) -> bool | None:
    """What the strongest identifier that both have says. Siblings may share a family's email."""
    for field in _IDENTIFIERS:
        listed, known = _identifier(field, child), _identifier(field, student)
        if listed and known:
            same_child = field != "email" or fold(child.given_name) == fold(student.given_name)
            return listed == known and same_child
    return None


def _fill_in(student: Student, child: RosterStudent) -> None:
    """A child who was first typed in by name gains the identifiers that exports need."""
    fields = [
        field
        for field in (*_IDENTIFIERS, "section")
        if getattr(child, field) not in ("", getattr(student, field))
    ]
    for field in fields:
        setattr(student, field, getattr(child, field))
    student.save(update_fields=fields)
