"""Which of the school's children each row of a list is, or may be."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import chain, islice

from classroom.people.models import Student
from classroom.people.models.students import alias
from classroom.people.names import fold

from .reading import RosterStudent

IDENTIFIERS = ("canvas_id", "sis_id", "login", "email")  # the surest first
# The field of the alias which says that a school ID came from a learning platform.
FROM_PLATFORM = "platform"

_LAST_YEAR = "archived"  # in a key of the index, where a class's id would be
_MOST_CANDIDATES = 5
_LONGEST_ROW_NUMBER = 3  # digits. Any list may number its children from 1.
_ALIKE = 0.85  # of two names' letters
_MOST_COMPARED = 100  # children of one class or with one word, for names that are only alike


@dataclass(frozen=True)
class Accounts:
    """What is known of a list that came from a learning platform."""

    settled: Mapping[int, Student]  # by row, the child whom that account already signs in
    linked: Collection[int]  # the ids of all children who have an account there


@dataclass
class Match:
    student: Student | None = None
    # If there is no `student`: whom the teacher must be asked about, the likeliest first.
    candidates: list[Student] = field(default_factory=list)


def recognize(
    children: Sequence[RosterStudent],
    class_ids: Sequence[Collection[int]],
    accounts: Accounts | None = None,
) -> list[Match]:
    """A match for each child. `class_ids` has, for each, the classes that the list puts them in."""
    return _Search(children, class_ids, accounts).run()


def has_name(student: Student, child: RosterStudent) -> bool:
    return fold(student.name) == fold(child.name) or student.has_alias("name", child.name)


def is_certain(student: Student, child: RosterStudent) -> bool:
    """Nobody need be asked: the name agrees, and so does an identifier that is not a row number."""
    same_name = fold(student.name) == fold(child.name)
    return same_name and bool(set(_ids(child, row_numbers=False)) & _ids_of(student))


def _ids(child: RosterStudent | Student, *, row_numbers: bool = True) -> list[str]:
    values = ((name, getattr(child, name)) for name in IDENTIFIERS)
    return [
        alias(name, value)
        for name, value in values
        if value and (row_numbers or len(value) > _LONGEST_ROW_NUMBER)
    ]


def _ids_of(student: Student) -> set[str]:
    return {*_ids(student), *student.aliases}


def _words(child: RosterStudent | Student) -> set[str]:
    return set(map(fold, child.name.replace("-", " ").split()))


def _are_alike(child: RosterStudent, student: Student) -> bool:
    """As after a typing slip, a name added, shortened or left off, or the two names swapped."""
    ours, theirs = _words(child), _words(student)
    if ours <= theirs or theirs <= ours:
        return True
    short, long = sorted((fold(child.given_name), fold(student.given_name)), key=len)
    if child.family_name and fold(child.family_name) == fold(student.family_name):
        return long.startswith(short) or SequenceMatcher(None, short, long).ratio() >= _ALIKE
    return SequenceMatcher(None, fold(child.name), fold(student.name)).ratio() >= _ALIKE


class _Search:
    """The surest evidence is used first, and each child here is matched to one row at most."""

    def __init__(
        self,
        children: Sequence[RosterStudent],
        class_ids: Sequence[Collection[int]],
        accounts: Accounts | None,
    ) -> None:
        self.children, self.class_ids, self.accounts = children, class_ids, accounts
        self.found = dict(accounts.settled) if accounts else {}
        self.taken = set(self.found.values())
        self.index: dict[Hashable, list[Student]] = defaultdict(list)
        everyone = Student.objects.select_related("school_class").order_by("pk")
        for student in sorted(everyone, key=lambda student: bool(student.school_class.archived_at)):
            for key in (*_ids_of(student), alias("name", student.name)):
                self.index[key].append(student)
                self.index[student.school_class_id, key].append(student)
            self.index[student.school_class_id].append(student)
            if student.school_class.archived_at and student.family_name:
                for word in _words(student):
                    self.index[_LAST_YEAR, word].append(student)

    def run(self) -> list[Match]:
        self.pair(self.with_identifier, self.has_exact_name)
        self.pair(self.named_so_in_class, self.is_only_namesake)
        self.pair(self.with_identifier, self.has_part_of_name)
        return [
            Match(self.found[row]) if row in self.found else Match(None, self.candidates(row))
            for row in range(len(self.children))
        ]

    def pair(
        self, search: Callable[[int], Iterator[Student]], is_sure: Callable[[int, Student], bool]
    ) -> None:
        linked = self.accounts.linked if self.accounts else ()
        for row in range(len(self.children)):
            if row not in self.found:
                sure = (one for one in search(row) if one.pk not in linked and is_sure(row, one))
                if student := next(sure, None):
                    self.found[row] = student
                    self.taken.add(student)

    def look_up(self, *keys: Hashable) -> Iterator[Student]:
        students = chain.from_iterable(self.index.get(key, ()) for key in keys)
        return (student for student in students if student not in self.taken)

    def with_identifier(self, row: int) -> Iterator[Student]:
        keys = _ids(self.children[row])
        return self.look_up(*((pk, key) for pk in self.class_ids[row] for key in keys), *keys)

    def named_so_in_class(self, row: int) -> Iterator[Student]:
        name = alias("name", self.children[row].name)
        found = self.look_up(*((pk, name) for pk in self.class_ids[row]))
        first_few = islice(found, _MOST_COMPARED)
        return iter(sorted(first_few, key=lambda student: student.name != self.children[row].name))

    def has_exact_name(self, row: int, student: Student) -> bool:
        return fold(student.name) == fold(self.children[row].name)

    def has_part_of_name(self, row: int, student: Student) -> bool:
        child = self.children[row]
        if has_name(student, child):
            return True
        is_in_class = student.school_class_id in self.class_ids[row]
        shared = set(_ids(child, row_numbers=is_in_class)) & _ids_of(student)
        same_given_name = fold(child.given_name) == fold(student.given_name)
        if shared <= {alias("email", child.email)}:  # Brothers and sisters can share an address.
            return bool(shared) and same_given_name
        was_called_so = student.has_alias("name", f"{child.given_name} {student.family_name}")
        is_like = same_given_name or was_called_so or _are_alike(child, student)
        return is_like and not self.differ(row, student, "sis_id")

    def is_only_namesake(self, row: int, student: Student) -> bool:
        """Between two of one name, it matters which is which only if the list tells them apart."""
        if self.differ(row, student, *IDENTIFIERS):
            return False
        if not (self.accounts or _ids(self.children[row])):
            return True
        others = (other for other in self.named_so_in_class(row) if other != student)
        return all(self.differ(row, other, *IDENTIFIERS) for other in others)

    def differ(self, row: int, student: Student, *fields: str) -> bool:
        """Whether both have one of these identifiers, and not the same. Rows get renumbered."""
        for name in fields:
            listed, known = getattr(self.children[row], name), getattr(student, name)
            # A platform may have an ID of its own for a child, which says nothing of the school's.
            if name == "sis_id" and (self.accounts or student.has_alias(FROM_PLATFORM, known)):
                continue
            is_real = min(len(listed), len(known)) > _LONGEST_ROW_NUMBER
            if is_real and alias(name, listed) not in _ids_of(student):
                return True
        return False

    def candidates(self, row: int) -> list[Student]:
        child, classes = self.children[row], self.class_ids[row]
        linked = self.accounts.linked if self.accounts else ()
        beyond_class = set(_ids(child, row_numbers=False)) - {alias("email", child.email)}
        same_identifier = (
            student
            for student in self.with_identifier(row)
            if student.school_class_id in classes or beyond_class & _ids_of(student)
        )
        namesakes = (
            student
            for student in self.look_up(alias("name", child.name))
            if not (student.pk in linked or self.differ(row, student, "canvas_id", "sis_id"))
        )
        words = sorted(_words(child)) if child.family_name else []
        nearby = (*classes, *((_LAST_YEAR, word) for word in words))
        alike = (
            student
            for key in nearby
            for student in islice(self.look_up(key), _MOST_COMPARED)
            if student.pk not in linked
            and not self.differ(row, student, "canvas_id", "sis_id")
            and _are_alike(child, student)
        )
        found = chain(same_identifier, self.named_so_in_class(row), namesakes, alike)
        return list(dict.fromkeys(islice(found, 4 * _MOST_CANDIDATES)))[:_MOST_CANDIDATES]
