"""Erasing children who have left, after the school's period and never without a warning."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from classroom.people import enrollment

from .models import Leaver, Retention

WARNING = timedelta(days=30)


def erase_date(leaver: Leaver, retention: Retention) -> datetime | None:
    """None while the school has chosen no period, or the child's class is back in use."""
    end = retention.end_for(leaver.left_at)
    if end is None or not leaver.student.school_class.archived_at:
        return None
    return leaver.erase_at or max(end, timezone.now() + WARNING)


def warn() -> None:
    """Start the warning for those whose time is near, and stop it where it no longer holds."""
    retention = Retention.chosen()
    for leaver in Leaver.objects.select_related("student__school_class"):
        date = erase_date(leaver, retention)
        erase_at = date if date and date <= timezone.now() + WARNING else None
        if erase_at != leaver.erase_at:
            Leaver.objects.filter(pk=leaver.pk).update(erase_at=erase_at)


@transaction.atomic
def change_period(retention: Retention) -> None:
    """Every warning starts again, so that a shorter period erases nobody at once."""
    retention.save()
    Leaver.objects.update(erase_at=None)
    warn()


def erase_due() -> None:
    warn()
    due = Leaver.objects.filter(erase_at__lte=timezone.now())
    for leaver in due.select_related("student__school_class"):
        with transaction.atomic():
            # A teacher may have kept or moved the child since the list was read.
            leaver.student.school_class.lock()
            if due.filter(pk=leaver.pk, student__school_class__archived_at__isnull=False).exists():
                enrollment.erase_student(leaver.student)
