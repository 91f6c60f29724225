"""After a backup is restored, a platform may hold newer scores than the site does.

Nothing goes until the administrator says so. `outbox` reads each cell before it next writes it,
and a score that would lower it waits for the class's teacher.
"""

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.tables.locks import lock_row

from .models import Course, Platform, Score


def hold() -> None:
    now = timezone.now()
    Platform.objects.update(restored_at=now, is_held=True)
    Score.objects.update(comparison="", found=None, refusal="", retry_at=now)


def changes(platform: Platform) -> dict[str, int]:
    """How many waiting scores would do what. Totals only: the administrator sees no class."""
    waiting = Score.objects.waiting().filter(column__course__in=platform.courses.still_scored())
    compared = waiting.filter(comparison=Score.Comparison.DONE)
    same = Q(value=F("found")) | Q(value=None, found=None)
    return {
        "fill": compared.filter(found=None, value__isnull=False).count(),
        "raise": compared.filter(value__gt=F("found")).count(),
        "same": compared.filter(same).count(),
        "lower": compared.lowering().count(),
        "unreadable": waiting.filter(comparison=Score.Comparison.UNREADABLE).count(),
        "to_compare": waiting.filter(comparison="").count(),
    }


@transaction.atomic
def send_anyway(course: Course) -> None:
    lock_row(course)
    course.waiting.in_doubt().renew()
    course.waiting.in_doubt().update(comparison=Score.Comparison.DONE, found=None)
