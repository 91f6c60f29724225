"""Where each section of a school's list may go, and a first guess for the teacher to correct."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any
from zlib import crc32

from django.utils.translation import gettext as _

from classroom.people.models import Class, Student, Teacher
from classroom.people.names import fold

from .plan import Destination, classes_in_reach
from .reading import RosterStudent
from .reading.names import find_email, without_extras, words
from .reading.roster import Section
from .reading.school import SchoolList
from .reading.sections import section_key

_TITLES = {"mr", "mrs", "ms", "mx", "miss", "dr"}


class Destinations:
    def __init__(self, teacher: Teacher, listed: SchoolList, posted: Mapping[str, Any]) -> None:
        self._teacher, self._listed = teacher, listed
        active = Teacher.objects.filter(user__is_active=True).select_related("user")
        self._colleagues = list(active.order_by("user__display_name"))
        self.teachers = self._colleagues if teacher.is_administrator else [teacher]
        current = list(
            classes_in_reach(teacher)
            .filter(archived_at__isnull=True)
            .prefetch_related("teachers__user")
        )
        self.named = [self._teacher_of(section) for section in listed.sections]
        self.guesses = self._guess(listed, current)
        # The administrator is shown a colleague's class only where the list points to it.
        self.classes = [
            each
            for each in current
            if each in self.guesses or {teacher, *self.named} & set(each.teachers.all())
        ]
        # What is no longer offered, such as a class since archived, is left out.
        options: list[Class | Teacher] = [*self.teachers, *self.classes]
        by_value = {_value_of(option): option for option in options}
        self.chosen: list[Destination] = [
            by_value.get(posted[name]) if (name := _field_name(section)) in posted else guess
            for section, guess in zip(listed.sections, self.guesses, strict=True)
        ]

    @property
    def options(self) -> list[tuple[str, str]]:
        new = [(_value_of(one), _("New class for %s") % one) for one in self.teachers]
        return new + [
            (_value_of(one), f"{one} ({', '.join(map(str, one.teachers.all()))})")
            for one in self.classes
        ]

    def rows(self) -> Iterator[tuple[Section, str, int, Teacher | None, str]]:
        """Each section with its field's name, its size, its teacher and the chosen value."""
        sizes = Counter(chain(*self._listed.places))
        for place, section in enumerate(self._listed.sections):
            chosen = _value_of(self.chosen[place])
            yield section, _field_name(section), sizes[place], self.named[place], chosen

    def _teacher_of(self, section: Section) -> Teacher | None:
        """The one whose username or whole name the list gives. A surname alone is too little."""
        address = find_email(section.teacher).casefold()
        usernames = {section.teacher.casefold(), address, address.partition("@")[0]}
        name = set(words(without_extras(section.teacher))) - _TITLES
        found = [
            each
            for each in self._colleagues
            if each.user.username in usernames
            or (len(name) > 1 and name == set(words(each.user.display_name)) - _TITLES)
        ]
        return found[0] if len(found) == 1 else None

    def _guess(self, listed: SchoolList, classes: Sequence[Class]) -> list[Destination]:
        members = defaultdict(list)
        for student in Student.objects.filter(school_class__in=classes):
            members[student.school_class_id].append(student)
        guesses: list[Destination] = []
        for place, (section, teacher) in enumerate(zip(listed.sections, self.named, strict=True)):
            if teacher not in self.teachers:
                # A teacher with the whole school's list wants only their own part of it.
                others = teacher or (section.teacher and self._teacher in self.named)
                teacher = None if others and not self._teacher.is_administrator else self._teacher
            children = listed.children_in(place)
            fits = {
                each: fit
                for each in classes
                if (fit := _fit(section, children, teacher, each, members[each.pk]))
            }
            guesses.append(max(fits, key=fits.__getitem__) if fits else teacher)
        return guesses


def _field_name(section: Section) -> str:
    """Not its position, which changes if the list is read another way."""
    return f"section-{crc32(ascii(section).encode())}"


def _value_of(destination: Destination) -> str:
    return f"{destination._meta.model_name}:{destination.pk}" if destination else ""


def _fit(
    section: Section,
    children: Sequence[RosterStudent],
    teacher: Teacher | None,
    school_class: Class,
    members: Sequence[Student],
) -> int:
    """Above 0 if this class looks like the section, and higher the more it does."""
    key = section_key(section.name)
    came_from = {section_key(student.section) for student in members} - {""}
    called_so = section_key(school_class.name) == key
    if came_from and key not in came_from and not called_so:
        return 0
    listed = {fold(child.name) for child in children}
    shared = sum(fold(student.name) in listed for student in members)
    # Many teachers have a "Period 1", so its name alone is not enough.
    theirs = teacher in list(school_class.teachers.all()) or not (section.teacher or members)
    if called_so and (theirs or shared > len(members) / 2):
        return shared + 1
    return shared if shared > max(len(members), len(children)) / 2 else 0
