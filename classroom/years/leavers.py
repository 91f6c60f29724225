"""Erasing children who have left, after the school's period and a warning that somebody saw."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.people import enrollment
from classroom.people.models import Class, Link, Student

from .handing_over import class_like
from .models import Leaver, Retention, drop_plans_for

WARNING = timedelta(days=30)


@transaction.atomic
def mark(school_class: Class, students: Sequence[Student]) -> None:
    """These children have left the school. A class that goes on passes them to an archived one."""
    school_class.lock()
    if not school_class.archived_at:
        enrollment.move_all(students, _class_for_leavers(school_class))
    drop_plans_for(students)
    Link.objects.filter(student__in=students).end()
    Leaver.objects.bulk_create(Leaver(student=student) for student in students)


def _class_for_leavers(school_class: Class) -> Class:
    if found := Class.objects.filter(leavers_of=school_class).first():
        if not found.archived_at:
            found.archive()
        return found
    name = _("Left %(name)s") % {"name": school_class.name[:70]}
    teachers = list(school_class.teachers.all())
    return class_like(
        school_class, name, teachers, leavers_of=school_class, archived_at=timezone.now()
    )


def erase_date(leaver: Leaver, retention: Retention) -> datetime | None:
    """None while the school has chosen no period, or the child's class is back in use."""
    end = retention.end_for(leaver.left_at)
    if end is None or not leaver.student.school_class.archived_at:
        return None
    return leaver.erase_at or max(end, timezone.now() + WARNING)


def warn(shown: QuerySet[Leaver]) -> None:
    """Start the warning for those whose time is near. Only a page that shows it may call this."""
    retention, erase_at = Retention.chosen(), timezone.now() + WARNING
    unwarned = shown.filter(erase_at=None, student__school_class__archived_at__isnull=False)
    near = [
        pk
        for pk, left_at in unwarned.values_list("pk", "left_at")
        if (end := retention.end_for(left_at)) and end <= erase_at
    ]
    if near:
        unwarned.filter(pk__in=near).update(erase_at=erase_at)


@transaction.atomic
def change_period(retention: Retention) -> None:
    """Every warning starts again, so that a shorter period erases nobody at once."""
    retention.save()
    Leaver.objects.update(erase_at=None)


def erase_due() -> None:
    # A class that is back in use stops its warnings.
    Leaver.objects.filter(student__school_class__archived_at=None).update(erase_at=None)
    due = Leaver.objects.filter(erase_at__lte=timezone.now())
    for leaver in due.select_related("student__school_class"):
        with transaction.atomic():
            # A teacher may have kept or moved the child since the list was read.
            leaver.student.school_class.lock()
            if due.filter(pk=leaver.pk, student__school_class__archived_at__isnull=False).exists():
                enrollment.erase_student(leaver.student)
