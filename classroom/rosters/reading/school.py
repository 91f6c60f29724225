"""A roster seen as many sections, each with its teacher and its children."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from django.utils.translation import gettext as _
from msgspec import Struct

from .names import without_extras
from .roster import LeftOut, Reason, Roster, RosterStudent, Section
from .sheet import RosterError

_MAX_SECTIONS = 300
_MAX_CLASS_NAME = 80


class SchoolList(Struct, frozen=True):
    students: list[RosterStudent]
    sections: list[Section]
    places: list[list[int]]  # for each student, their positions in `sections`
    left_out: list[LeftOut]
    gone: Sequence[RosterStudent] = ()  # those who the list says are no longer enrolled

    def children_in(self, place: int) -> list[RosterStudent]:
        pairs = zip(self.students, self.places, strict=True)
        return [child for child, places in pairs if place in places]


def as_one_class(
    children: Sequence[RosterStudent],
    left_out: Sequence[LeftOut] = (),
    gone: Sequence[RosterStudent] = (),
) -> SchoolList:
    return SchoolList(list(children), [Section("")], [[0]] * len(children), list(left_out), gone)


def by_section(roster: Roster) -> SchoolList:
    sections = list(dict.fromkeys(chain(*roster.memberships)))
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
    # A row with no teacher belongs with its section's other rows, if those agree on one.
    taught = Counter(section.name for section in sections if section.teacher)
    only = {each.name: each for each in sections if each.teacher and taught[each.name] == 1}
    kept = sorted({only.get(each.name, each) for each in sections}, key=_in_order)
    places = {section: place for place, section in enumerate(kept)}
    return SchoolList(
        list(roster.students),
        [Section(_class_name(each, shared=taught[each.name] > 1), each.teacher) for each in kept],
        [[places[only.get(each.name, each)] for each in theirs] for theirs in roster.memberships],
        [entry for entry in roster.left_out if entry.reason != Reason.REPEATED],
        roster.gone,
    )


def _in_order(section: Section) -> tuple[str, str]:
    return section.name.casefold(), section.teacher


def _class_name(section: Section, *, shared: bool) -> str:
    """Two teachers' "Period 1" are two classes."""
    if shared and section.teacher:
        teacher = without_extras(section.teacher) or section.teacher.partition("@")[0]
        return f"{section.name[:50]} ({teacher[:27]})"
    return section.name[:_MAX_CLASS_NAME]
