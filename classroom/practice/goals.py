"""Days done against the class's goal: the only part of practice that is ever a grade."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Sum

from classroom.people.models import Class, Student

from . import weeks
from .models import Goal


@dataclass(frozen=True)
class DaysDone:
    done: int
    goal: int

    @property
    def percent(self) -> float | None:
        return min(100 * self.done / self.goal, 100) if self.goal else None


def days_done(school_class: Class, students: Sequence[Student]) -> dict[int, DaysDone]:
    """By the child's id, what they did in this class, whether or not they are in it still.

    Empty if the class has never had practice.
    """
    this_week = weeks.catch_up(school_class)
    if this_week is None:
        return {}
    days = school_class.practice_days.done().order_by().values_list("student")
    done = dict(days.annotate(Count("pk")))
    finished = Goal.objects.filter(week__school_class=school_class).values_list("student")
    goals = Counter(weeks.goals_so_far(this_week))
    goals.update(dict(finished.annotate(Sum("days"))))
    return {child.pk: DaysDone(done.get(child.pk, 0), goals[child.pk]) for child in students}
