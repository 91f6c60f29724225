"""Children, or a whole class, pass to another teacher once that teacher accepts."""

from collections.abc import Sequence

from django.db import transaction

from classroom.people.models import Class, Student, Teacher

from .models import Handover, drop_plans_for


@transaction.atomic
def offer_children(
    school_class: Class, students: Sequence[Student], by: Teacher, to: Teacher
) -> None:
    drop_plans_for(students)
    school_class.handovers.create(offered_by=by, offered_to=to).students.set(students)


@transaction.atomic
def offer_class(school_class: Class, by: Teacher, to: Teacher) -> None:
    school_class.handovers.filter(whole_class=True).delete()
    school_class.handovers.create(offered_by=by, offered_to=to, whole_class=True)


@transaction.atomic
def accept_class(handover: Handover) -> None:
    """Only the teacher changes, so the code, the cards and the assignments all go on."""
    school_class = handover.school_class
    handover.delete()
    school_class.add_teacher(handover.offered_to)
    school_class.remove_teacher(handover.offered_by)


def class_like(old_class: Class, name: str, teachers: Sequence[Teacher], **fields: object) -> Class:
    """A new class in which the old one's children sign in as they did before."""
    new_class = Class.objects.create(
        name=name,
        time_zone=old_class.time_zone,
        language=old_class.language,
        secret=old_class.secret,
        **fields,
    )
    new_class.teachers.set(teachers)
    if not new_class.archived_at:
        new_class.announce()
    return new_class
