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

from . import outbox
from .models import Course, Score

logger = logging.getLogger(__name__)

_INTERVAL_SECONDS = 3
# Every gradebook is compared this often, news or none, since practice's goal grows.
_SWEEP_SECONDS = 15 * 60


class Courier:
    """A round in which nothing has happened takes three queries, however many courses there are."""

    def __init__(self) -> None:
        # For each course, as of the last round: any sign of life, and what can change a score.
        self._activity: dict[int, object] = {}
        self._news: dict[int, object] = {}

    def do_round_if_alone(self) -> None:
        """Two servers at once would both send a score, and an older one could arrive last."""
        with claim("send scores") as is_ours:
            if is_ours:
                self.do_round()

    def do_round(self) -> None:
        courses = (
            Course.objects.followed()
            .annotate(last_column=Max("columns"))
            .filter(last_column__isnull=False)
            .select_related("platform", "school_class")
        )
        linked = [(each, each.school_class) for each in courses if each.school_class]
        if not linked:
            return
        sweep = time.monotonic() // _SWEEP_SECONDS
        revisions = topics.revisions([school_class.activity_topic for _, school_class in linked])
        due = set(Score.objects.waiting().due().values_list("column__course", flat=True))
        for course, school_class in linked:
            always = (sweep, course.last_column)
            activity = (always, revisions[school_class.activity_topic])
            try:
                if self._activity.get(course.pk) != activity:
                    if self._news.get(course.pk) != (news := (always, _news(course, school_class))):
                        outbox.collect(course)
                        self._news[course.pk] = news
                        due.add(course.pk)
                    self._activity[course.pk] = activity
                if course.pk in due:
                    outbox.deliver(course)
            except Exception:  # Such as a child deleted midway. The next round starts afresh.
                logger.exception("Could not send the scores of course %s.", course.pk)


def _news(course: Course, school_class: Class) -> object:
    """A game's end touches its children's topics, and a teacher's change the class's."""
    learners = outbox.learners_of(course)
    followed = [school_class.topic, *(student_topic(each.student_id) for each in learners)]
    lately = school_class.today - timedelta(days=1)
    days = Day.objects.done().filter(student__school_class=school_class, date__gte=lately)
    return topics.revision(followed), [each.pk for each in learners], days.count()


def run_forever() -> None:
    courier = Courier()
    while True:
        try:
            courier.do_round_if_alone()
        except Exception:  # The database may be back by the next round.
            logger.exception("Could not look for scores to send.")
        connection.close()
        time.sleep(_INTERVAL_SECONDS)
