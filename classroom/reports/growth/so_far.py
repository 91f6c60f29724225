"""Daily practice in a few figures, for a child and their family."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, OuterRef, Subquery

from classroom.learning.course import rank
from classroom.learning.memory import FactState
from classroom.learning.models import Day
from classroom.learning.progress import progress_of
from classroom.people.models import Student
from games.engine.skills import SKILLS, Skill


@dataclass(frozen=True)
class PracticeSoFar:
    days: int
    # None until the child is placed.
    skill: Skill | None
    # Where they were on their first day, if they have moved up since.
    first_skill: Skill | None
    facts_fluent: int


def practice_so_far(students: Sequence[Student]) -> dict[int, PracticeSoFar]:
    """By the id of each child who has practiced."""
    progress, found = progress_of(students), {}
    placed = Day.objects.filter(student=OuterRef("pk")).exclude(skill="").order_by("date")
    children = Student.objects.filter(pk__in=progress).values("pk")
    rows = children.annotate(days=Count("practice_days")).filter(days__gt=0)
    for child, days, first in rows.values_list("pk", "days", Subquery(placed.values("skill")[:1])):
        own = progress[child]
        has_risen = first and own.skill and rank(own.skill.key) > rank(first)
        found[child] = PracticeSoFar(
            days=days,
            skill=own.skill,
            first_skill=SKILLS[first] if has_risen else None,
            facts_fluent=sum(state is FactState.FLUENT for state in own.facts.values()),
        )
    return found
