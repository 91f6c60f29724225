"""Where each section of a school's list may go, and a first guess for the teacher to correct."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Any
from zlib import crc32

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from msgspec.structs import replace

from classroom.people.models import Class, Student, Teacher
from classroom.people.names import fold

from .plan import Destination, classes_in_reach
from .reading.document import RosterError
from .reading.names import find_email, without_extras, words
from .reading.roster import ListedChild, Reason, Roster, Section
from .reading.sections import section_key

_MAX_SECTIONS = 300
_MAX_CLASS_NAME = 80
_TITLES = {"mr", "mrs", "ms", "mx", "miss", "dr"}


class Destinations:
    """Its `roster` has each section under the name that a new class would get."""

    def __init__(self, teacher: Teacher, roster: Roster, posted: Mapping[str, Any]) -> None:
        renamed = _as_classes(roster)
        self.roster = replace(
            roster,
            memberships=[tuple(renamed[section] for section in own) for own in roster.memberships],
            # A child has a row for each of their sections, so here a repeat is nothing to report.
            left_out=[entry for entry in roster.left_out if entry.reason != Reason.REPEATED],
        )
        self._children: dict[Section, list[ListedChild]] = {
            section: [] for section in renamed.values()
        }
        for child, sections in zip(roster.children, self.roster.memberships, strict=True):
            for section in set(sections):
                self._children[section].append(child)

        self._teacher = teacher
        active = Teacher.objects.filter(user__is_active=True).select_related("user")
        colleagues = list(active.order_by("user__display_name"))
        self._teachers = colleagues if teacher.is_administrator else [teacher]
        known_as = _index_teachers(colleagues)
        self._listed_teachers = {
            section: _find_teacher(section.teacher, known_as) for section in self._children
        }
        self._is_listed = teacher in self._listed_teachers.values()
        classes = _ClassIndex(classes_in_reach(teacher).filter(archived_at=None))
        guesses = {section: self._guess(section, classes) for section in self._children}
        # The administrator is shown a colleague's class only where the list points to it.
        concerned, guessed = {teacher, *self._listed_teachers.values()}, set(guesses.values())
        self._classes = [
            school_class
            for school_class in classes.all
            if school_class in guessed or concerned & set(school_class.teachers.all())
        ]
        self._whole_menu = posted.get("whole_menu")

        # What is no longer offered, such as a class since archived, is left out.
        offered: list[Destination] = [*self._teachers, *self._classes]
        by_value = {_value_of(destination): destination for destination in offered}
        self.chosen = {
            section: destination
            for section, guess in guesses.items()
            if (destination := by_value.get(posted.get(_field_name(section), _value_of(guess))))
        }

    @cached_property
    def options(self) -> list[tuple[str, str]]:
        new = [(_value_of(teacher), _("New class for %s") % teacher) for teacher in self._teachers]
        return new + [
            (_value_of(existing), f"{existing} ({', '.join(map(str, existing.teachers.all()))})")
            for existing in self._classes
        ]

    def rows(
        self,
    ) -> Iterator[tuple[Section, str, int, Teacher | None, str, list[tuple[str, str]]]]:
        """Each section with its field's name, size, teacher, chosen value and menu.

        A menu has only what is chosen, and the page's script adds the other `options`. With no
        script, a button asks for one whole menu.
        """
        labels = dict(self.options)
        for section, teacher in self._listed_teachers.items():
            name, chosen = _field_name(section), _value_of(self.chosen.get(section))
            menu = [(chosen, labels[chosen])] if chosen else []
            if name == self._whole_menu:
                menu = self.options
            yield section, name, len(self._children[section]), teacher, chosen, menu

    def _guess(self, section: Section, classes: "_ClassIndex") -> Destination | None:
        teacher = self._listed_teachers[section]
        if self._teacher.is_administrator:
            teacher = teacher or self._teacher
        elif teacher != self._teacher:
            # A teacher with the whole school's list wants only their own part of it.
            is_anothers = teacher or (section.teacher and self._is_listed)
            teacher = None if is_anothers else self._teacher
        return classes.most_like(section, self._children[section], teacher) or teacher


class _ClassIndex:
    """Classes by their own names and their children's, so that a section is compared with few."""

    def __init__(self, classes: QuerySet[Class]) -> None:
        self.all = list(classes.prefetch_related("teachers__user"))
        self._called: dict[str, list[int]] = defaultdict(list)  # Each is a position in `all`.
        self._with_child: dict[str, list[int]] = defaultdict(list)
        self._sizes: Counter[int] = Counter()
        self._came_from: dict[int, set[str]] = defaultdict(set)
        positions = {}
        for position, school_class in enumerate(self.all):
            positions[school_class.pk] = position
            self._called[section_key(school_class.name)].append(position)
        for student in Student.objects.filter(school_class__in=self.all):
            position = positions[student.school_class_id]
            self._with_child[fold(student.name)].append(position)
            self._sizes[position] += 1
            if key := section_key(student.section):
                self._came_from[position].add(key)

    def most_like(
        self, section: Section, children: list[ListedChild], teacher: Teacher | None
    ) -> Class | None:
        names = {fold(child.name) for child in children}
        shared = Counter(chain.from_iterable(self._with_child[name] for name in names))
        fits = {
            position: self._fit(position, section, teacher, len(children), shared[position])
            for position in sorted({*shared, *self._called[section_key(section.name)]})
        }
        return self.all[max(fits, key=fits.__getitem__)] if any(fits.values()) else None

    def _fit(
        self, position: int, section: Section, teacher: Teacher | None, listed: int, shared: int
    ) -> int:
        """Above 0 if this class looks like the section, and higher the more it does."""
        school_class, size = self.all[position], self._sizes[position]
        key, came_from = section_key(section.name), self._came_from[position]
        called_so = section_key(school_class.name) == key
        if came_from and key not in came_from and not called_so:
            return 0
        # Many teachers have a "Period 1", so its name alone is not enough.
        is_theirs = teacher in list(school_class.teachers.all()) or not (section.teacher or size)
        if called_so and (is_theirs or shared > size / 2):
            return shared + 1
        return shared if shared > max(size, listed) / 2 else 0


def _as_classes(roster: Roster) -> dict[Section, Section]:
    """For each section of the list, the same with a class's name. They come in order of name."""
    sections = set(chain(*roster.memberships))
    if not sections:
        raise RosterError(
            _(
                "This list does not say who is in which class. It needs a column headed “Section”, "
                "“Class” or “Teacher”, a worksheet for each class, or OneRoster’s enrollments."
            )
        )
    if len(sections) > _MAX_SECTIONS:
        raise RosterError(
            _("This list has more than %(limit)s sections. Import a part of it at a time.")
            % {"limit": _MAX_SECTIONS}
        )
    teacher_count = Counter(section.name for section in sections if section.teacher)
    teachers = {section.name: section.teacher for section in sections if section.teacher}
    renamed = {}
    for section in sorted(sections, key=lambda section: (section.name.casefold(), section.teacher)):
        name, teacher = section.name, section.teacher
        if teacher_count[name] == 1:  # A row with no teacher goes with its section's other rows.
            teacher = teachers[name]
        elif teacher:  # Two teachers' "Period 1" are two classes.
            name = f"{name[:50]} ({(without_extras(teacher) or teacher.partition('@')[0])[:27]})"
        renamed[section] = Section(name[:_MAX_CLASS_NAME], teacher)
    return renamed


def _index_teachers(teachers: list[Teacher]) -> dict[Hashable, set[Teacher]]:
    """By username, and by the words of a whole name. A surname alone is too little."""
    known_as: dict[Hashable, set[Teacher]] = defaultdict(set)
    for teacher in teachers:
        known_as[teacher.user.username].add(teacher)
        if len(name := frozenset(words(teacher.user.display_name)) - _TITLES) > 1:
            known_as[name].add(teacher)
    return known_as


def _find_teacher(listed: str, known_as: Mapping[Hashable, set[Teacher]]) -> Teacher | None:
    """The one whose username or whole name the list gives."""
    address = find_email(listed).casefold()
    name = frozenset(words(without_extras(listed))) - _TITLES
    keys = (listed.casefold(), address, address.partition("@")[0], name)
    found = {teacher for key in keys for teacher in known_as.get(key, ())}
    return found.pop() if len(found) == 1 else None


def _field_name(section: Section) -> str:
    """Not its position, which changes if the list is read another way."""
    return f"section-{crc32(ascii(section).encode())}"


def _value_of(destination: Destination | None) -> str:
    return f"{destination._meta.model_name}:{destination.pk}" if destination else ""
