"""Which stored `student` each `child` on a list is, or may be."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import chain, islice

from classroom.people.models import Student
from classroom.people.models.students import alias
from classroom.people.names import fold

from .reading.roster import ListedChild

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

    by_position: Mapping[int, Student]  # whom the account at that place on the list signs in
    student_ids: Collection[int]  # of all who have an account there


@dataclass
class Match:
    child: ListedChild
    class_ids: Collection[int]  # of the classes that the list puts the child in
    student: Student | None = None
    # If there is no `student`: whom the teacher must be asked about, the likeliest first.
    candidates: list[Student] = field(default_factory=list)


def recognize(matches: Sequence[Match], accounts: Accounts | None) -> None:
    """Fill in each match. The surest evidence is used first, and no student is matched twice."""
    search = _Search(accounts)
    for position, student in accounts.by_position.items() if accounts else ():
        matches[position].student = student
    search.pair(matches, search.with_identifier, _has_exact_name)
    search.pair(matches, search.namesakes_in_class, search.is_only_namesake)
    search.pair(matches, search.with_identifier, search.has_part_of_name)
    for match in matches:
        if not match.student:
            match.candidates = search.candidates(match)


def goes_by(student: Student, name: str) -> bool:
    return fold(student.name) == fold(name) or student.has_alias("name", name)


def is_certain(match: Match, student: Student) -> bool:
    """Nobody need be asked: the name agrees, and so does an identifier that is not a row number."""
    shared = set(_ids(match.child, row_numbers=False)) & _ids_ever(student)
    return _has_exact_name(match, student) and bool(shared)


def _has_exact_name(match: Match, student: Student) -> bool:
    return fold(student.name) == fold(match.child.name)


def _ids(child: ListedChild | Student, *, row_numbers: bool = True) -> list[str]:
    """Their identifiers, hashed as aliases are, so that the two can be compared."""
    return [
        alias(name, value)
        for name in IDENTIFIERS
        if (value := getattr(child, name)) and (row_numbers or len(value) > _LONGEST_ROW_NUMBER)
    ]


def _ids_ever(student: Student) -> set[str]:
    return {*_ids(student), *student.aliases}


def _words(child: ListedChild | Student) -> set[str]:
    return set(map(fold, child.name.replace("-", " ").split()))


def _are_alike(child: ListedChild, student: Student) -> bool:
    """As after a typing slip, a name added, shortened or left off, or the two names swapped."""
    listed, stored = _words(child), _words(student)
    if listed <= stored or stored <= listed:
        return True
    short, long = sorted((fold(child.given_name), fold(student.given_name)), key=len)
    if child.family_name and fold(child.family_name) == fold(student.family_name):
        return long.startswith(short) or SequenceMatcher(None, short, long).ratio() >= _ALIKE
    return SequenceMatcher(None, fold(child.name), fold(student.name)).ratio() >= _ALIKE


class _Search:
    """An index of the whole school. A student who has been matched is not found again."""

    def __init__(self, accounts: Accounts | None) -> None:
        self.is_from_platform = bool(accounts)
        self.with_account = accounts.student_ids if accounts else ()
        self.taken = set(accounts.by_position.values() if accounts else ())
        self.index: dict[Hashable, list[Student]] = defaultdict(list)
        everyone = Student.objects.select_related("school_class").order_by("pk")
        for student in sorted(everyone, key=lambda student: bool(student.school_class.archived_at)):
            for key in (*_ids_ever(student), alias("name", student.name)):
                self.index[key].append(student)
                self.index[student.school_class_id, key].append(student)
            self.index[student.school_class_id].append(student)
            if student.school_class.archived_at and student.family_name:
                for word in _words(student):
                    self.index[_LAST_YEAR, word].append(student)

    def pair(
        self,
        matches: Sequence[Match],
        find: Callable[[Match], Iterable[Student]],
        is_sure: Callable[[Match, Student], bool],
    ) -> None:
        for match in matches:
            for student in () if match.student else find(match):
                if student.pk not in self.with_account and is_sure(match, student):
                    match.student = student
                    self.taken.add(student)
                    break

    def look_up(self, *keys: Hashable) -> Iterator[Student]:
        students = chain.from_iterable(self.index.get(key, ()) for key in keys)
        return (student for student in students if student not in self.taken)

    def with_identifier(self, match: Match) -> Iterator[Student]:
        keys = _ids(match.child)
        return self.look_up(*((pk, key) for pk in match.class_ids for key in keys), *keys)

    def namesakes_in_class(self, match: Match) -> list[Student]:
        """Those with the very same spelling come first."""
        name = match.child.name
        found = self.look_up(*((pk, alias("name", name)) for pk in match.class_ids))
        return sorted(islice(found, _MOST_COMPARED), key=lambda student: student.name != name)

    def has_part_of_name(self, match: Match, student: Student) -> bool:
        child = match.child
        if goes_by(student, child.name):
            return True
        is_in_class = student.school_class_id in match.class_ids
        shared = set(_ids(child, row_numbers=is_in_class)) & _ids_ever(student)
        same_given_name = fold(child.given_name) == fold(student.given_name)
        if shared <= {alias("email", child.email)}:  # Brothers and sisters can share an address.
            return bool(shared) and same_given_name
        was_called_so = student.has_alias("name", f"{child.given_name} {student.family_name}")
        is_like = same_given_name or was_called_so or _are_alike(child, student)
        return is_like and not self.differ(child, student, "sis_id")

    def is_only_namesake(self, match: Match, student: Student) -> bool:
        """Between two of one name, it matters which is which only if the list tells them apart."""
        if self.differ(match.child, student, *IDENTIFIERS):
            return False
        if not (self.is_from_platform or _ids(match.child)):
            return True
        others = (other for other in self.namesakes_in_class(match) if other != student)
        return all(self.differ(match.child, other, *IDENTIFIERS) for other in others)

    def differ(self, child: ListedChild, student: Student, *identifiers: str) -> bool:
        """Whether they have different values for one of these. Row numbers do not count."""
        for name in identifiers:
            listed, stored = getattr(child, name), getattr(student, name)
            # A platform may have an ID of its own for a child, which says nothing of the school's.
            if name == "sis_id" and (
                self.is_from_platform or student.has_alias(FROM_PLATFORM, stored)
            ):
                continue
            is_real = min(len(listed), len(stored)) > _LONGEST_ROW_NUMBER
            if is_real and alias(name, listed) not in _ids_ever(student):
                return True
        return False

    def candidates(self, match: Match) -> list[Student]:
        child = match.child

        def could_be(student: Student) -> bool:
            has_account = student.pk in self.with_account
            return not (has_account or self.differ(child, student, "canvas_id", "sis_id"))

        school_wide_ids = set(_ids(child, row_numbers=False)) - {alias("email", child.email)}
        same_identifier = (
            student
            for student in self.with_identifier(match)
            if student.school_class_id in match.class_ids or school_wide_ids & _ids_ever(student)
        )
        namesakes = filter(could_be, self.look_up(alias("name", child.name)))
        words = sorted(_words(child)) if child.family_name else []
        alike = (
            student
            for key in (*match.class_ids, *((_LAST_YEAR, word) for word in words))
            for student in islice(self.look_up(key), _MOST_COMPARED)
            if could_be(student) and _are_alike(child, student)
        )
        found = chain(same_identifier, self.namesakes_in_class(match), namesakes, alike)
        return list(dict.fromkeys(islice(found, 4 * _MOST_CANDIDATES)))[:_MOST_CANDIDATES]
