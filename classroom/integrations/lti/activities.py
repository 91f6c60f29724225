"""What a link in a course can lead to, and the score that goes back for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.assignments.purposes import assigned_game_to_resume
from classroom.assignments.standings import Status, standings
from classroom.learning.models import Question
from classroom.people.models import Class, Student
from classroom.practice.goals import days_done
from classroom.practice.models import PracticePlan
from games.tables.host import Unavailable
from games.tables.scores import rounded


@dataclass(frozen=True)
class Activity:
    """An assignment, or with none the class's daily practice."""

    assignment: Assignment | None = None

    @property
    def key(self) -> str:
        """Platforms keep this in their links and columns."""
        return f"assignment-{self.assignment.pk}" if self.assignment else "daily-practice"

    @property
    def title(self) -> str:
        return self.assignment.title if self.assignment else _("Daily practice")

    def way_in(self, student: Student) -> str:
        """Where its button on Home would lead. Raises `Unavailable`."""
        if self.assignment is None:
            # Our models import this module, and that one needs every model to have loaded.
            from classroom.practice import session

            coming = session.go_on(student)
            if isinstance(coming, Question):
                return reverse("practice:question", args=[coming.pk])
            return coming.get_absolute_url() if coming else reverse("practice:today")
        if self.assignment.school_class_id != student.school_class_id:
            raise Unavailable(_("That game is not open now."))
        together = self.assignment.allows_classmates
        if together and not assigned_game_to_resume(self.assignment, student):
            return reverse("live_class:lobby", args=[self.assignment.pk])
        return opening.start(self.assignment, student).get_absolute_url()


def on_offer(school_class: Class) -> list[Activity]:
    practices = PracticePlan.objects.filter(school_class=school_class, is_on=True).exists()
    newest_first = school_class.assignments.filter(closed_at=None).reverse()
    return [*([Activity()] if practices else []), *map(Activity, newest_first)]


def find(school_class: Class, key: str) -> Activity | None:
    """An assignment's link that was copied from another course names nothing of this class."""
    every = map(Activity, [None, *school_class.assignments.all()])
    return next((each for each in every if each.key == key), None)


class Result(NamedTuple):
    value: int | None = None
    comment: str = ""
    finished_at: datetime | None = None


def results(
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
