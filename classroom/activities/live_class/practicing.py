"""Today's daily practice, for the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.learning.models import Day
from classroom.learning.needs import stuck_on
from classroom.learning.record import Record
from classroom.learning.storing import records_of
from classroom.people.models import Class, Student
from classroom.practice.session import plan_in
from games.engine.skills import SKILLS
from games.tables.prepared import Lookup

_GONE_AFTER = timedelta(minutes=5)


class _State(TextChoices):
    WAITING = "waiting", _("Not started")
    PRACTICING = "practicing", _("Practicing")
    STUCK = "stuck", _("Stuck")
    STOPPED = "stopped", _("Stopped early")
    DONE = "done", _("Done")


_TONES = {_State.PRACTICING: "info", _State.STUCK: "warning", _State.DONE: "success"}


@dataclass(frozen=True)
class Practicing:
    state: _State
    detail: str = ""
    trouble: str = ""

    @property
    def tone(self) -> str:
        return _TONES.get(self.state, "")

    @property
    def is_under_way(self) -> bool:
        return self.state in (_State.PRACTICING, _State.STUCK)

    def without_skill(self) -> "Practicing":
        """For a substitute: a child's skill says as much as a grade."""
        return Practicing(self.state, trouble=self.trouble and gettext("Stuck in daily practice"))


def practice_today(school_class: Class, students: Sequence[Student]) -> dict[int, Practicing]:
    """By the child's id. Empty unless the class has daily practice turned on."""
    if not plan_in.first(school_class.pk):
        return {}
    today = school_class.today
    latest = _days.all(school_class.pk, today - timedelta(days=1))
    days = {day.student_id: day for day in latest if day.is_under_way(today)}
    records = records_of([child for child in students if _is_at_work(child, days.get(child.pk))])
    return {child.pk: _practicing(days.get(child.pk), records.get(child.pk)) for child in students}


@Lookup
def _days(class_id: int, since: date) -> QuerySet[Day]:
    return Day.objects.filter(student__school_class=class_id, date__gte=since)


def _is_at_work(student: Student, day: Day | None) -> bool:
    if day is None or day.is_over:
        return False
    return student.is_signed_in and timezone.now() - day.last_at < _GONE_AFTER


def _practicing(day: Day | None, record: Record | None) -> Practicing:
    """There is a record only for a child who is at work."""
    if day is None:
        return Practicing(_State.WAITING)
    skill = SKILLS[day.skill].name if day.skill else gettext("Being placed")
    if day.is_done:
        return Practicing(_State.DONE, skill)
    words = {"skill": skill, "minutes": day.seconds_worked // 60, "goal": day.minutes}
    detail = gettext("%(skill)s, %(minutes)d of %(goal)d min") % words
    if record is None:
        return Practicing(_State.STOPPED, detail)
    if not record.is_trying:
        return Practicing(_State.STUCK, detail, gettext("Missing most answers in daily practice"))
    if stuck := stuck_on(record):
        trouble = gettext("Stuck on %(skill)s") % {"skill": SKILLS[stuck[0]].name}
        return Practicing(_State.STUCK, detail, trouble)
    return Practicing(_State.PRACTICING, detail)
