"""Daily practice in a few figures, for a child and their family."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from classroom.people.models import Student
from classroom.practice.course import rank
from classroom.practice.memory import FactState
from classroom.practice.models import Day
from classroom.practice.progress import progress_of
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
    progress, skills_by_day = progress_of(students), defaultdict(list)
    days = Day.objects.filter(student__in=students)
    for child, key in days.values_list("student", "skill"):
        skills_by_day[child].append(key)
    found = {}
    for child, keys in skills_by_day.items():
        own = progress[child]
        first = next(filter(None, keys), "")
        has_risen = first and own.skill and rank(own.skill.key) > rank(first)
        found[child] = PracticeSoFar(
            days=len(keys),
            skill=own.skill,
            first_skill=SKILLS[first] if has_risen else None,
            facts_fluent=sum(each is FactState.FLUENT for each in own.facts.values()),
        )
    return found
