"""Where each section of a school's list may go, and a first guess for the teacher to correct."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any
from zlib import crc32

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
        self._listed_teachers = {
            section: _find_teacher(section.teacher, colleagues) for section in self._children
        }
        current = classes_in_reach(teacher).filter(archived_at=None)
        self._members = defaultdict(list)
        for student in Student.objects.filter(school_class__in=current):
            self._members[student.school_class_id].append(student)
        classes = list(current.prefetch_related("teachers__user"))
        guesses = {section: self._guess(section, classes) for section in self._children}
        # The administrator is shown a colleague's class only where the list points to it.
        concerned = {teacher, *self._listed_teachers.values()}
        self._classes = [
            school_class
            for school_class in classes
            if school_class in guesses.values() or concerned & set(school_class.teachers.all())
        ]

        # What is no longer offered, such as a class since archived, is left out.
        offered: list[Destination] = [*self._teachers, *self._classes]
        by_value = {_value_of(destination): destination for destination in offered}
        self.chosen = {
            section: destination
            for section, guess in guesses.items()
            if (destination := by_value.get(posted.get(_field_name(section), _value_of(guess))))
        }

    @property
    def options(self) -> list[tuple[str, str]]:
        new = [(_value_of(teacher), _("New class for %s") % teacher) for teacher in self._teachers]
        return new + [
            (_value_of(existing), f"{existing} ({', '.join(map(str, existing.teachers.all()))})")
            for existing in self._classes
        ]

    def rows(self) -> Iterator[tuple[Section, str, int, Teacher | None, str]]:
        """Each section with its field's name, its size, its teacher and the chosen value."""
        for section, teacher in self._listed_teachers.items():
            chosen = _value_of(self.chosen.get(section))
            yield section, _field_name(section), len(self._children[section]), teacher, chosen

    def _guess(self, section: Section, classes: list[Class]) -> Destination | None:
        teacher = self._listed_teachers[section]
        if teacher not in self._teachers:
            # A teacher with the whole school's list wants only their own part of it.
            is_named_elsewhere = self._teacher in self._listed_teachers.values()
            is_anothers = teacher or (section.teacher and is_named_elsewhere)
            teacher = None if is_anothers and not self._teacher.is_administrator else self._teacher
        fits = {school_class: self._fit(section, teacher, school_class) for school_class in classes}
        return max(fits, key=fits.__getitem__) if any(fits.values()) else teacher

    def _fit(self, section: Section, teacher: Teacher | None, school_class: Class) -> int:
        """Above 0 if this class looks like the section, and higher the more it does."""
        children, members = self._children[section], self._members[school_class.pk]
        key = section_key(section.name)
        came_from = {section_key(student.section) for student in members} - {""}
        called_so = section_key(school_class.name) == key
        if came_from and key not in came_from and not called_so:
            return 0
        listed = {fold(child.name) for child in children}
        shared = sum(fold(student.name) in listed for student in members)
        # Many teachers have a "Period 1", so its name alone is not enough.
        is_theirs = teacher in list(school_class.teachers.all()) or not (section.teacher or members)
        if called_so and (is_theirs or shared > len(members) / 2):
            return shared + 1
        return shared if shared > max(len(members), len(children)) / 2 else 0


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


def _find_teacher(listed: str, teachers: list[Teacher]) -> Teacher | None:
    """The one whose username or whole name the list gives. A surname alone is too little."""
    address = find_email(listed).casefold()
    usernames = {listed.casefold(), address, address.partition("@")[0]}
    name = set(words(without_extras(listed))) - _TITLES
    found = [
        teacher
        for teacher in teachers
        if teacher.user.username in usernames
        or (len(name) > 1 and name == set(words(teacher.user.display_name)) - _TITLES)
    ]
    return found[0] if len(found) == 1 else None


def _field_name(section: Section) -> str:
    """Not its position, which changes if the list is read another way."""
    return f"section-{crc32(ascii(section).encode())}"


def _value_of(destination: Destination | None) -> str:
    return f"{destination._meta.model_name}:{destination.pk}" if destination else ""
