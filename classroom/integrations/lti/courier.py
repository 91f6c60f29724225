"""The thread that empties the outbox. `serve` runs it beside the slow views."""

import logging
import time
from datetime import timedelta

from django.db import connection

from classroom.people.models.students import child_topic
from classroom.practice.models import Day, today_in
from games import live

from . import outbox
from .models import Course

logger = logging.getLogger(__name__)

_INTERVAL_SECONDS = 3
# Every gradebook is compared this often, news or none, since practice's goal grows.
_SWEEP_SECONDS = 15 * 60


class Courier:
    def __init__(self) -> None:
        self._seen: dict[int, object] = {}

    def do_round(self) -> None:
        linked = Course.objects.filter(school_class__isnull=False, columns__isnull=False)
        for course in linked.distinct().select_related("platform", "school_class"):
            try:
                self._collect_if_changed(course)
                outbox.deliver(course)
            except Exception:  # Such as a child deleted midway. The next round starts afresh.
                logger.exception("Could not send the scores of course %s.", course.pk)

    def _collect_if_changed(self, course: Course) -> None:
        """A game's end touches its children's topics, and a teacher's change the class's."""
        assert course.school_class
        learners = outbox.learners_of(course)
        topics = [course.school_class.topic, *(child_topic(each.student_id) for each in learners)]
        lately = today_in(course.school_class) - timedelta(days=1)
        news = (
            live.revision(topics),
            [each.pk for each in learners],
            list(course.columns.values_list("pk", flat=True)),
            Day.objects.done()
            .filter(student__school_class=course.school_class, date__gte=lately)
            .count(),
            time.monotonic() // _SWEEP_SECONDS,
        )
        if self._seen.get(course.pk) != news:
            outbox.collect(course)
            self._seen[course.pk] = news


def run_forever() -> None:
    courier = Courier()
    while True:
        try:
            courier.do_round()
        except Exception:  # The database may be back by the next round.
            logger.exception("Could not look for scores to send.")
        connection.close()
        time.sleep(_INTERVAL_SECONDS)
