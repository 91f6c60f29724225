"""What a child got better at today, in their words."""

from dataclasses import dataclass

from classroom.learning.knowledge import Knowledge, Tally
from classroom.learning.memory import FactState
from classroom.people.models import Student
from games.engine.skills import SKILLS, Skill

from . import weeks

_FACTS_SHOWN = 4


@dataclass(frozen=True)
class Gains:
    mastered: list[Skill]
    moved_up: bool
    fluent: list[str]
    mended: list[str]

    @classmethod
    def of(cls, knowledge: Knowledge, today: Tally) -> "Gains":
        def still(facts: list[str], *states: FactState) -> list[str]:
            return [fact for fact in facts if knowledge.state_of(fact) in states][:_FACTS_SHOWN]

        fluent = still(today.fluent, FactState.FLUENT)
        mended = [fact for fact in today.mended if fact not in fluent]
        return cls(
            [SKILLS[key] for key, day in knowledge.place.mastered.items() if day == today.day],
            today.first_position is not None and today.position > today.first_position,
            fluent,
            still(mended, FactState.KNOWN, FactState.FLUENT),
        )


def week_of(student: Student) -> list[bool]:
    """A mark for each day of this week's goal, true once it is done."""
    week = weeks.catch_up(student.school_class)
    assert week
    count = student.practice_days.done().filter(date__gte=week.first_day).count()
    return [number < count for number in range(max(week.days_a_week, count))]
