"""What a child got better at today, in their words."""

from dataclasses import dataclass
from datetime import timedelta

from classroom.people.models import Student
from classroom.practice.knowledge import Knowledge, Tally
from classroom.practice.memory import FactState
from classroom.practice.models import PracticePlan, monday_of
from games.engine.skills import SKILLS, Skill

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


def week_of(student: Student, plan: PracticePlan, today: Tally) -> list[bool]:
    """A mark for each day of this week's goal, true once it is done."""
    monday = monday_of(today.day)
    done = student.practice_days.done().filter(date__range=(monday, monday + timedelta(days=6)))
    count = done.count()
    return [number < count for number in range(max(plan.days_a_week, count))]
