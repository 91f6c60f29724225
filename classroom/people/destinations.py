"""Where each section of a school's list may go, and a first guess for the teacher to correct."""

from collections import defaultdict
from collections.abc import Sequence

from classroom.rosters.reading import RosterStudent
from classroom.rosters.reading.names import find_email, without_extras, words
from classroom.rosters.reading.roster import Section
from classroom.rosters.reading.school import SchoolList
from classroom.rosters.reading.sections import section_key

from .matching import match_among, same_name, surely_same
from .models import Class, Student, Teacher
from .school_import import Destination, classes_in_reach

_TITLES = {"mr", "mrs", "ms", "mx", "miss", "dr"}


class Destinations:
    def __init__(self, teacher: Teacher, listed: SchoolList) -> None:
        self._teacher = teacher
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
    matches = match_among(members, children, lambda *pair: surely_same(*pair) or same_name(*pair))
    shared = sum(map(bool, matches))
    # Many teachers have a "Period 1", so its name alone is not enough.
    theirs = teacher in list(school_class.teachers.all()) or not (section.teacher or members)
    if called_so and (theirs or shared > len(members) / 2):
        return shared + 1
    return shared if shared > max(len(members), len(children)) / 2 else 0
