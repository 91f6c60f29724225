"""Recognizing the children who are already here, in a class list or at another system's door."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from .models import Student
from .names import fold
from .rosters import RosterStudent

IDENTIFIERS = ("canvas_id", "sis_id", "login", "email")  # the surest first

_Child = Student | RosterStudent


def match_among(
    students: Iterable[Student], listed: Sequence[RosterStudent], *, strict: bool = False
) -> list[Student | None]:
    """For each child listed, the one of `students` who is the same child, or None.

    The surest evidence is used first, and then the order of `students`. Each is matched at most
    once, so a second child of one name is a newcomer. Beyond a single class be `strict`, which
    takes only those who are `surely_same`.
    """
    matches: list[Student | None] = [None] * len(listed)
    unmatched = {student.pk: student for student in students}
    keys: list[Callable[[_Child], str]] = [partial(_identifier, field) for field in IDENTIFIERS]
    keys += [lambda child: child.name, lambda child: fold(child.name)]
    fits = surely_same if strict else _could_be_same
    for key in keys:
        candidates = defaultdict(list)
        for student in unmatched.values():
            candidates[key(student)].append(student)
        for index, child in enumerate(listed):
            if matches[index] or not key(child):
                continue
            alike = candidates[key(child)]
            if found := next((each for each in alike if fits(child, each)), None):
                alike.remove(found)
                matches[index] = unmatched.pop(found.pk)
    return matches


def surely_same(child: RosterStudent, student: Student) -> bool:
    """An identifier agrees, and part of the name, since two lists may both number from 1."""
    return bool(_identifiers_agree(child, student) and _words(child) & _words(student))


def _could_be_same(child: RosterStudent, student: Student) -> bool:
    return _identifiers_agree(child, student) is not False


def _identifiers_agree(child: RosterStudent, student: Student) -> bool | None:
    """What the strongest identifier that both have says. Siblings may share a family's email."""
    for field in IDENTIFIERS:
        listed, known = _identifier(field, child), _identifier(field, student)
        if listed and known:
            same_child = field != "email" or fold(child.given_name) == fold(student.given_name)
            return listed == known and same_child
    return None


def _identifier(field: str, child: _Child) -> str:
    value: str = getattr(child, field)
    return value.casefold()


def _words(child: _Child) -> set[str]:
    return set(map(fold, child.name.split()))
