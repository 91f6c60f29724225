"""Scores on their way to the platform.

Nothing is queued by a move or a form. `collect` compares the gradebook with what the platform has
been told, so no way of changing a score can be missed, and a crash loses nothing.
"""

from datetime import timedelta
from http import HTTPStatus
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.tables.locks import lock_row

from . import activities, restored, services
from .activities import Result
from .models import Column, Course, Learner, Score

if TYPE_CHECKING:
    from .connection import Connection

_FIRST_WAIT = timedelta(seconds=5)
_LONGEST_WAIT = timedelta(minutes=10)
_WAIT_AFTER_REFUSAL = timedelta(hours=1)


def learners_of(course: Course) -> list[Learner]:
    """With those who have left the class, whose work in it can still be marked."""
    accounts = course.platform.learners.select_related("student").order_by("pk")
    present = accounts.filter(student__school_class=course.school_class_id)
    return list(
        (present | accounts.filter(student__former_classes=course.school_class_id)).distinct()
    )


def collect(course: Course) -> None:
    assert course.school_class
    columns = list(course.columns.select_related("assignment"))
    learners = learners_of(course)
    results = activities.results(
        course.school_class,
        [each.assignment for each in columns],
        [each.student for each in learners],
    )
    told = Score.objects.filter(column__course=course)
    scores = {(each.column_id, each.learner_id): each for each in told}
    for column in columns:
        for learner in learners:
            result = results.get((column.assignment_id, learner.student_id))
            if result is None:
                continue
            score = scores.get((column.pk, learner.pk))
            if score is None and result != Result():
                Score.objects.get_or_create(result._asdict(), column=column, learner=learner)
            elif score:
                # A new date alone is not worth replacing a grade that was typed there since.
                finished_at = result.finished_at if score.arrived_at else score.finished_at
                if result != (score.value, score.comment, finished_at):
                    score.change(*result)


def deliver(course: Course) -> None:
    """Send what is due, oldest first. An outage stops the queue, so that nothing overtakes."""
    if course.retry_at > timezone.now() or not course.waiting.due().exists():
        return
    this_course = Course.objects.filter(pk=course.pk)
    columns = course.columns.select_related("assignment")
    try:
        with services.connect(course.platform) as platform:
            if course.waiting.due().filter(column__url="").exists():
                _find_columns(course, platform, columns.filter(url=""))
                course.waiting.filter(column__url="").update(
                    refusal=Score.NO_COLUMN, retry_at=timezone.now() + _LONGEST_WAIT
                )
            ready = course.waiting.due().exclude(column__url="").select_related("column", "learner")
            restored.compare(course, platform, ready)
            gone = set()
            for score in ready.filter(column__course__platform__is_held=False):
                if _send(platform, score) == HTTPStatus.NOT_FOUND:
                    gone.add(score.column_id)
                course.failures = 0
            _find_columns(course, platform, columns.filter(pk__in=gone))
    except services.PlatformError as error:
        wait = max(
            _FIRST_WAIT * 2 ** min(course.failures, 10), timedelta(seconds=error.retry_after)
        )
        retry_at = timezone.now() + min(wait, _LONGEST_WAIT)
        this_course.update(
            trouble=str(error)[:300], failures=course.failures + 1, retry_at=retry_at
        )
    else:
        this_course.update(trouble="", failures=0)


@transaction.atomic
def hurry(course: Course) -> None:
    """Try everything again now. What was refused goes as new, in case its timestamp was why."""
    lock_row(course)
    for score in course.waiting.exclude(refusal="").select_for_update(of=["self"]):
        score.renew()
    Course.objects.filter(pk=course.pk).update(retry_at=timezone.now())


def _find_columns(course: Course, platform: "Connection", columns: QuerySet[Column]) -> None:
    """The platform makes a column for a new link, but names it only when the link is opened."""
    if not columns:
        return
    try:
        with services.plain_errors(course.line_items_url):
            keys = platform.column_keys(course)
    except services.PlatformError as error:
        if not error.is_refusal:
            raise
        return
    urls = {key: url for url, key in keys.items()}
    for column in columns:
        url = urls.get(column.activity.key)
        if url and course.platform.spellings(column.url).isdisjoint(keys):
            with transaction.atomic():
                course.add_column(column.activity, url)
                # If its link was deleted and added again, the new column needs every score.
                course.columns.filter(pk=column.pk).exclude(url=url).delete()


def _send(platform: "Connection", score: Score) -> int | None:
    """Returns the HTTP status if the platform would not take this one score."""
    unchanged = Score.objects.filter(pk=score.pk, changed_at=score.changed_at)
    if not unchanged.exists():  # The child was deleted, or the course unlinked, meanwhile.
        return None
    try:
        with services.plain_errors(score.column.url):
            platform.send(score)
    except services.PlatformError as error:
        now = timezone.now()
        # Moodle answers 409 to a quick correction, by its own clock, and 500 for a locked grade.
        if error.status in (HTTPStatus.CONFLICT, HTTPStatus.INTERNAL_SERVER_ERROR):
            # Waiting as long as it has waited already doubles the wait with each try.
            waited = now - score.changed_at if score.refusal else _FIRST_WAIT
            wait = min(max(waited, _FIRST_WAIT), _WAIT_AFTER_REFUSAL)
        elif error.is_refusal:
            wait = _WAIT_AFTER_REFUSAL
        else:
            raise
        refusal = Score.CONFLICT if error.status == HTTPStatus.CONFLICT else str(error)[:300]
        unchanged.update(refusal=refusal, retry_at=now + wait)
        return error.status
    is_submitted = score.is_submitted or bool(score.finished_at)
    unchanged.update(arrived_at=timezone.now(), refusal="", is_submitted=is_submitted, found=None)
    return None
