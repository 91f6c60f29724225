"""Recognizing the children who are already here, in a class list or at another system's door."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.db.models import Q, QuerySet

from classroom.rosters.reading import RosterStudent

from .models import Student
from .names import fold

IDENTIFIERS = ("canvas_id", "sis_id", "login", "email")  # the surest first

Test = Callable[[RosterStudent, Student], bool]
_Child = Student | RosterStudent


def surely_same(child: RosterStudent, student: Student) -> bool:
    """An identifier agrees, and part of the name, since two lists may both number from 1."""
    return bool(_identifiers_agree(child, student) and _words(child) & _words(student))


def same_name(child: RosterStudent, student: Student) -> bool:
    return fold(child.name) == fold(student.name) and _could_be_same(child, student)


def _could_be_same(child: RosterStudent, student: Student) -> bool:
    return _identifiers_agree(child, student) is not False


def match_among(
    students: Iterable[Student], listed: Sequence[RosterStudent], same: Test = _could_be_same
) -> list[Student | None]:
    """For each child listed, the one of `students` who is the same child, or None.

    The surest evidence is used first, and then the order of `students`. Each is matched at most
    once, so a second child of one name is a newcomer. Beyond a single class, where names and even
    numbers recur, pass `surely_same`.
    """
    matches: list[Student | None] = [None] * len(listed)
    unmatched = {student.pk: student for student in students}
    keys: list[Callable[[_Child], str]] = [partial(_identifier, field) for field in IDENTIFIERS]
    keys += [lambda child: child.name, lambda child: fold(child.name)]
    for key in keys:
        candidates = defaultdict(list)
        for student in unmatched.values():
            candidates[key(student)].append(student)
        for index, child in enumerate(listed):
            if matches[index] or not key(child):
                continue
            alike = candidates[key(child)]
            if found := next((each for each in alike if same(child, each)), None):
                alike.remove(found)
                matches[index] = unmatched.pop(found.pk)
    return matches


def students_with_address(address: str, *, or_username: bool = False) -> QuerySet[Student]:
    """The children in current classes whose school email or login is this, whatever its case.

    With `or_username`, a child who has no email is also found by the part before the "@". That is
    safe only for an address in the school's own domain. Brothers and sisters can share an address,
    and a child can have an account in two classes, so there may be several.
    """
    address = address.strip()
    username = address.rpartition("@")[0]
    current = Student.objects.filter(school_class__archived_at__isnull=True)
    if not address:
        return current.none()
    found = current.filter(Q(email__iexact=address) | Q(login__iexact=address))
    if or_username and username and not found.exists():
        return current.filter(email="", login__iexact=username)
    return found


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
