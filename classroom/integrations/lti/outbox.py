"""Scores on their way to the platform.

Nothing is queued by a move or a form. `collect` compares the gradebook with what the platform has
been told, so no way of changing a score can be missed, and a crash loses nothing.
"""

from datetime import timedelta
from http import HTTPStatus
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone

from games.tables.locks import lock_row

from . import activities, services
from .activities import Result
from .models import Course, Learner, Score

if TYPE_CHECKING:
    from .connection import Connection

_FIRST_WAIT = timedelta(seconds=5)
_LONGEST_WAIT = timedelta(minutes=10)
_WAIT_AFTER_REFUSAL = timedelta(hours=1)
# A score that makes a working platform fail this often in a row steps out of the queue.
_MOST_FAILURES = 8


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
            elif score and result != (score.value, score.comment):
                score.change(*result)


def deliver(course: Course) -> None:
    """Send what is due, oldest first. An outage stops the queue, so that nothing overtakes."""
    if course.retry_at > timezone.now() or not course.waiting.due().exists():
        return
    this_course = Course.objects.filter(pk=course.pk)
    try:
        with services.connect(course.platform) as platform:
            if course.waiting.due().filter(column__url="").exists():
                _find_columns(course, platform)
            for score in course.waiting.due().select_related("column", "learner"):
                _send(course, platform, score)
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
        score.change(score.value, score.comment)
    Course.objects.filter(pk=course.pk).update(retry_at=timezone.now())


def _find_columns(course: Course, platform: "Connection") -> None:
    """The platform makes a column for a new link, but names it only when the link is opened."""
    try:
        with services.plain_errors(course.line_items_url):
            urls = platform.column_urls(course)
    except services.PlatformError as error:
        if not error.is_refusal:
            raise
        return
    for column in course.columns.filter(url="").select_related("assignment"):
        if url := urls.get(column.activity.key):
            course.add_column(column.activity, url)


def _send(course: Course, platform: "Connection", score: Score) -> None:
    unchanged = Score.objects.filter(pk=score.pk, changed_at=score.changed_at)
    if not score.column.url:
        unchanged.update(refusal=Score.NO_COLUMN, retry_at=timezone.now() + _LONGEST_WAIT)
        return
    if not unchanged.exists():  # The child was deleted, or the course unlinked, meanwhile.
        return
    try:
        with services.plain_errors(score.column.url):
            platform.send(score)
    except services.PlatformError as error:
        # A conflict says that it has this score already, or a later one that a teacher typed there.
        if error.status != HTTPStatus.CONFLICT:
            chokes = error.status == HTTPStatus.INTERNAL_SERVER_ERROR and (
                score.refusal or course.failures >= _MOST_FAILURES
            )
            if not (error.is_refusal or chokes):
                raise
            unchanged.update(
                refusal=str(error)[:300], retry_at=timezone.now() + _WAIT_AFTER_REFUSAL
            )
            course.failures = 0
            return
    unchanged.update(arrived_at=timezone.now(), refusal="")
    course.failures = 0
