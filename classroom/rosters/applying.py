"""Carrying a plan out. If that is cut short, importing the list again does the rest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext

from django.db import transaction
from msgspec.structs import asdict

from classroom.people import enrollment
from classroom.people.models import Class, Student, Teacher
from classroom.people.names import fold
from games import live
from games.tables.locks import lock_rows

from .identity import FROM_PLATFORM, IDENTIFIERS
from .plan import Option, Plan, Row, Target, class_called
from .reading.roster import ListedChild

# No move can be saved while an import holds SQLite's write lock, so it lets go between parts.
_ROWS_AT_ONCE = 20
_LONG_LIST = 40  # rows


def lock_school() -> None:
    """Until this transaction ends, no other list adds a child. Take it before any class's lock."""
    lock_rows(Teacher.objects.all())


def apply(plan: Plan, new_class_settings: Mapping[str, str], *, rename: bool = True) -> None:
    """Afterwards each row that was new has its `student`."""
    added_to: dict[int, set[int]] = defaultdict(set)  # by class, the ids of its new children
    giving_way = live.giving_way if len(plan.rows) > _LONG_LIST else nullcontext
    for target in plan.targets:
        if not target.is_needed:
            continue
        school_class = _find_or_create_class(target, new_class_settings)
        our_ids = added_to[school_class.pk]
        joining = [row for row in target.rows if row.joins]
        for start in range(0, len(joining), _ROWS_AT_ONCE):
            rows = joining[start : start + _ROWS_AT_ONCE]
            enrollment.move_all([row.student for row in rows if row.student], school_class)
            with giving_way(), transaction.atomic():
                lock_school()
                school_class.lock()
                _enroll_new(plan, school_class, [row for row in rows if not row.student], our_ids)
                for row in rows:
                    assert row.student
                    if rename and row.renames and not plan.accounts:
                        _rename(row.student, row.child)
                    take_identifiers(row.student, row.child, from_platform=bool(plan.accounts))


@transaction.atomic
def _find_or_create_class(target: Target, settings: Mapping[str, str]) -> Class:
    if isinstance(target.destination, Class):
        return target.destination
    lock_school()
    school_class = class_called(target.name, target.destination)
    if school_class is None:
        school_class = Class.objects.create(name=target.name, **settings)
        school_class.announce()
    school_class.add_teacher(target.destination)
    return school_class


def _enroll_new(plan: Plan, school_class: Class, rows: Sequence[Row], our_ids: set[int]) -> None:
    """A child whom somebody else has added since the plan was made is not added again."""
    newer = school_class.students.filter(pk__gt=plan.last_user_id).values_list("pk", flat=True)
    added_since = []
    if newer.count() != len(our_ids):  # Reading them all for each part would take ever longer.
        added_since = list(Student.objects.filter(pk__in=set(newer) - our_ids))
    newcomers = []
    for row in rows:
        name = fold(row.child.name)
        if student := next((added for added in added_since if fold(added.name) == name), None):
            added_since.remove(student)
        else:
            newcomers.append(student := newcomer(row.child, from_platform=bool(plan.accounts)))
        row.choice = Option(student)
    if newcomers:
        enrollment.enroll(school_class, newcomers)
    our_ids.update(row.student.pk for row in rows if row.student)


def newcomer(child: ListedChild, *, from_platform: bool) -> Student:
    student = Student(**asdict(child))
    if from_platform:
        student.add_alias(FROM_PLATFORM, child.sis_id)
    return student


def _rename(student: Student, child: ListedChild) -> None:
    student.given_name, student.family_name = child.given_name, child.family_name
    enrollment.save_details(student, ["given_name", "family_name"])


def take_identifiers(student: Student, child: ListedChild, *, from_platform: bool) -> None:
    """Save the list's identifiers and section. A platform's never replace the school's."""
    fields = (*IDENTIFIERS, "section", "aliases")
    before = {name: getattr(student, name) for name in fields}
    for name in IDENTIFIERS:
        listed, stored = getattr(child, name), getattr(student, name)
        if not listed or listed.casefold() == stored.casefold() or student.has_alias(name, listed):
            continue
        if from_platform and name == "sis_id":
            student.add_alias(FROM_PLATFORM, listed)
        if from_platform and stored:
            student.add_alias(name, listed)
        else:
            student.add_alias(name, stored)
            setattr(student, name, listed)
    if fold(child.name) != fold(student.name) and not from_platform:
        student.add_alias("name", child.name)
    student.section = child.section or student.section
    student.save(update_fields=[name for name in fields if getattr(student, name) != before[name]])
