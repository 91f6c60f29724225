"""After a backup is restored, a platform may hold newer scores than the site does.

Nothing goes until the administrator says so. Each cell is read before it is next written, and a
score that would lower it waits for the class's teacher.
"""

from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.tables.locks import lock_row

from . import services
from .models import Column, Course, Platform, Score, ScoreQuerySet

if TYPE_CHECKING:
    from .connection import Connection


def hold() -> None:
    now = timezone.now()
    Platform.objects.update(restored_at=now, is_held=True)
    Score.objects.update(comparison="", found=None, refusal="", retry_at=now)


def compare(course: Course, platform: "Connection", scores: ScoreQuerySet) -> None:
    """Note what the platform holds for those of these scores that have not been compared."""
    restored_at, is_held = course.platform.restored_at, course.platform.is_held
    if not restored_at:
        return
    scores = scores.filter(comparison="")
    if not is_held:  # An assignment made after the restore has lost nothing.
        scores = scores.exclude(column__assignment__created_at__gt=restored_at)
    for column in course.columns.filter(pk__in=scores.values("column")):
        theirs = _read(course, platform, column)
        is_unreadable = theirs is None and is_held
        for score in scores.filter(column=column):
            found = (theirs or {}).get(score.learner.subject)
            Score.objects.filter(pk=score.pk).update(
                comparison=Score.Comparison.UNREADABLE if is_unreadable else Score.Comparison.DONE,
                found=found,
                is_submitted=score.is_submitted or found is not None,
                changed_at=max(score.changed_at, restored_at),
            )


def _read(course: Course, platform: "Connection", column: Column) -> dict[str, int] | None:
    """None if the platform does not allow it."""
    if services.RESULT_SCOPE not in course.scopes:
        return None
    try:
        with services.plain_errors(column.url):
            return platform.scores_in(column)
    except services.PlatformError as error:
        if not error.is_refusal:
            raise
        return None


def changes(platform: Platform) -> dict[str, int]:
    """How many waiting scores would do what. Totals only: the administrator sees no class."""
    waiting = Score.objects.waiting().filter(column__course__in=platform.courses.followed())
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
    for score in course.waiting.in_doubt().select_for_update(of=["self"]):
        score.renew()
    course.waiting.in_doubt().update(comparison=Score.Comparison.DONE, found=None)
