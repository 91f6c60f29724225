"""The thread that empties the outbox. `serve` runs it beside the slow views."""

import logging
import time
from datetime import timedelta

from django.db import connection
from django.db.models import Max

from classroom.learning.models import Day
from classroom.people.models import Class
from classroom.people.models.students import student_topic
from games.live import topics
from games.tables.locks import claim

from .models import Course, Score

logger = logging.getLogger(__name__)

_INTERVAL_SECONDS = 3
# Every gradebook is compared this often, changed or not, since practice's goal grows.
_SWEEP_SECONDS = 15 * 60


class Courier:
    """A round in which nothing has happened takes three queries, however many courses there are."""

    def __init__(self) -> None:
        # For each course, as of the last round. The first is cheap to read but changes with every
        # move in the class. The second changes only when a score may have.
        self._class_revisions: dict[int, object] = {}
        self._score_revisions: dict[int, object] = {}

    def do_round_if_alone(self) -> None:
        """Two servers at once would both send a score, and an older one could arrive last."""
        with claim("send scores") as is_ours:
            if is_ours:
                self.do_round()

    def do_round(self) -> None:
        courses = (
            Course.objects.still_scored()
            .annotate(last_column=Max("columns"))
            .filter(last_column__isnull=False)
            .select_related("platform", "school_class")
        )
        linked = [(course, course.school_class) for course in courses if course.school_class]
        if not linked:
            return
        from . import outbox  # It loads the libraries, which are needed only now.

        sweep = time.monotonic() // _SWEEP_SECONDS
        revisions = topics.revisions([school_class.activity_topic for _, school_class in linked])
        due = set(Score.objects.waiting().due().values_list("column__course", flat=True))
        for course, school_class in linked:
            stamp = (sweep, course.last_column)
            class_revision = (stamp, revisions[school_class.activity_topic])
            try:
                if self._class_revisions.get(course.pk) != class_revision:
                    score_revision = (stamp, _score_revision(course, school_class))
                    if self._score_revisions.get(course.pk) != score_revision:
                        outbox.collect(course)
                        self._score_revisions[course.pk] = score_revision
                        due.add(course.pk)
                    self._class_revisions[course.pk] = class_revision
                if course.pk in due:
                    outbox.deliver(course)
            except Exception:  # Such as a child deleted midway. The next round starts afresh.
                logger.exception("Could not send the scores of course %s.", course.pk)


def _score_revision(course: Course, school_class: Class) -> object:
    """A game's end touches its children's topics, and a teacher's change the class's."""
    learners = course.learners()
    followed = [school_class.topic, *(student_topic(learner.student_id) for learner in learners)]
    lately = school_class.today - timedelta(days=1)
    days = Day.objects.done().filter(student__school_class=school_class, date__gte=lately)
    return topics.revision(followed), [learner.pk for learner in learners], days.count()


def run_forever() -> None:
    courier = Courier()
    while True:
        try:
            courier.do_round_if_alone()
        except Exception:  # The database may be back by the next round.
            logger.exception("Could not look for scores to send.")
        connection.close()
        time.sleep(_INTERVAL_SECONDS)
