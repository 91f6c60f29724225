"""Scores on their way to the platform.

Nothing is queued by a move or a form. `collect` compares the gradebook with what the platform has
been told, so no way of changing a score can be missed, and a crash loses nothing. Importing this
loads the libraries.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.assignments.models import Assignment
from classroom.assignments.standings import Status, standings
from classroom.people.models import Class, Student
from classroom.practice.goals import days_done
from games.tables.scores import rounded

from .connection import Connection, connect
from .models import Column, Course, PlatformError, Score

_FIRST_WAIT = timedelta(seconds=5)
_LONGEST_WAIT = timedelta(minutes=10)
_WAIT_AFTER_REFUSAL = timedelta(hours=1)


class Result(NamedTuple):
    value: int | None = None
    comment: str = ""
    finished_at: datetime | None = None


def collect(course: Course) -> None:
    assert course.school_class
    columns = list(course.columns.select_related("assignment"))
    learners = course.learners()
    assignments = [column.assignment for column in columns]
    results = _results(course.school_class, assignments, [learner.student for learner in learners])
    stored = Score.objects.filter(column__course=course)
    scores = {(score.column_id, score.learner_id): score for score in stored}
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


def _results(
    school_class: Class, assignments: Sequence[Assignment | None], students: Sequence[Student]
) -> dict[tuple[int | None, int], Result]:
    """By (assignment id, student id). As in an export, work in progress has no score."""
    found: dict[tuple[int | None, int], Result] = {}
    for pair, standing in standings(filter(None, assignments), students).items():
        if (grade := standing.grade()) is not None:
            found[pair] = Result(rounded(grade), finished_at=standing.finished_at)
        else:
            found[pair] = Result(None, _("Excused") if standing.status == Status.EXCUSED else "")
    if None in assignments:
        for pk, days in days_done(school_class, students).items():
            if days.percent is not None:
                comment = _("Days done: %(done)s of %(goal)s") % vars(days)
                found[None, pk] = Result(rounded(days.percent), comment)
    return found


def deliver(course: Course) -> None:
    """Send what is due, oldest first. An outage stops the queue, so that nothing overtakes."""
    if course.retry_at > timezone.now() or not course.waiting.due().exists():
        return
    this_course = Course.objects.filter(pk=course.pk)
    columns = course.columns.select_related("assignment")
    try:
        with connect(course.platform) as connection:
            if course.waiting.due().filter(column__url="").exists():
                _find_columns(course, connection, columns.filter(url=""))
                course.waiting.filter(column__url="").update(
                    refusal=Score.NO_COLUMN, retry_at=timezone.now() + _LONGEST_WAIT
                )
            ready = course.waiting.due().exclude(column__url="").select_related("column", "learner")
            _compare_after_restore(course, connection, ready)
            lost_columns = set()
            for score in ready.filter(column__course__platform__is_held=False):
                if _send(connection, score) == HTTPStatus.NOT_FOUND:
                    lost_columns.add(score.column_id)
                course.failures = 0
            _find_columns(course, connection, columns.filter(pk__in=lost_columns))
    except PlatformError as error:
        wait = _FIRST_WAIT * 2 ** min(course.failures, 10)
        wait = min(max(wait, timedelta(seconds=error.retry_after)), _LONGEST_WAIT)
        this_course.update(
            trouble=str(error)[:300], failures=course.failures + 1, retry_at=timezone.now() + wait
        )
    else:
        this_course.update(trouble="", failures=0)


def _compare_after_restore(course: Course, connection: Connection, scores: QuerySet[Score]) -> None:
    """Note what the platform holds for those of these scores that have not been compared."""
    restored_at, is_held = course.platform.restored_at, course.platform.is_held
    if not restored_at:
        return
    scores = scores.filter(comparison="")
    if not is_held:  # An assignment made after the restore has lost nothing.
        scores = scores.exclude(column__assignment__created_at__gt=restored_at)
    for column in course.columns.filter(pk__in=scores.values("column")):
        theirs = connection.scores_in(course, column)
        is_unreadable = theirs is None and is_held
        for score in scores.filter(column=column):
            found = (theirs or {}).get(score.learner.subject)
            Score.objects.filter(pk=score.pk).update(
                comparison=Score.Comparison.UNREADABLE if is_unreadable else Score.Comparison.DONE,
                found=found,
                is_submitted=score.is_submitted or found is not None,
                changed_at=max(score.changed_at, restored_at),
            )


def _find_columns(course: Course, connection: Connection, columns: QuerySet[Column]) -> None:
    """The platform makes a column for a new link, but names it only when the link is opened."""
    if not columns:
        return
    keys = connection.column_keys(course)
    urls = {key: url for url, key in keys.items()}
    for column in columns:
        url = urls.get(column.activity.key)
        if url and course.platform.on_each_host(column.url).isdisjoint(keys):
            with transaction.atomic():
                course.add_column(column.activity, url)
                # If its link was deleted and added again, the new column needs every score.
                course.columns.filter(pk=column.pk).exclude(url=url).delete()


def _send(connection: Connection, score: Score) -> int | None:
    """Returns the HTTP status if the platform would not take this one score."""
    unchanged = Score.objects.filter(pk=score.pk, changed_at=score.changed_at)
    if not unchanged.exists():  # The child was deleted, or the course unlinked, meanwhile.
        return None
    try:
        connection.send(score)
    except PlatformError as error:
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
