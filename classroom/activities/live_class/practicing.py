"""Today's daily practice, for the board.

It reads each child's saved `Summary`, which their own page renews every few questions. Bringing
thirty summaries up to date here would cost more than the rest of a refresh.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import msgspec
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.learning.choosing import is_over
from classroom.learning.knowledge import VERSION, Knowledge
from classroom.learning.models import Summary
from classroom.learning.progress import Progress
from classroom.people.models import Class, Student
from classroom.practice.models import PracticePlan

# Longer than a game takes, since the summary is not renewed during one.
_GONE_AFTER = timedelta(minutes=10)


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
    if not PracticePlan.objects.filter(school_class=school_class, is_on=True).exists():
        return {}
    today = school_class.today
    begun = Summary.objects.filter(
        student__in=students, student__practice_days__date=today, version=VERSION
    )
    known = dict(begun.values_list("pk", "knowledge"))
    return {
        student.pk: _practicing(student, msgspec.convert(known[student.pk], Knowledge), today)
        if student.pk in known
        else Practicing(_State.WAITING)
        for student in students
    }


def _practicing(student: Student, knowledge: Knowledge, today: date) -> Practicing:
    progress = Progress(knowledge)
    tally = progress.on(today)
    if tally is None or knowledge.last_at is None:
        return Practicing(_State.WAITING)
    skill = progress.skill.name if progress.skill else gettext("Being placed")
    if tally.done:
        return Practicing(_State.DONE, skill)
    words = {"skill": skill, "minutes": tally.worked // 60, "goal": tally.goal // 60}
    detail = gettext("%(skill)s, %(minutes)d of %(goal)d min") % words
    has_gone = not student.is_signed_in or timezone.now() - knowledge.last_at > _GONE_AFTER
    if has_gone or is_over(tally):
        return Practicing(_State.STOPPED, detail)
    if not progress.is_stuck_on(today):
        return Practicing(_State.PRACTICING, detail)
    if knowledge.is_guessing:
        return Practicing(_State.STUCK, detail, gettext("Missing most answers in daily practice"))
    return Practicing(_State.STUCK, detail, gettext("Stuck on %(skill)s") % words)
