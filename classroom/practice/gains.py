"""What a child got better at today, in their words."""

from dataclasses import dataclass

from classroom.learning.course import fact_named
from classroom.learning.memory import FactState
from classroom.learning.record import Record
from classroom.people.models import Student
from games.engine.skills import SKILLS, Skill

from . import weeks

_FACTS_SHOWN = 4


@dataclass(frozen=True)
class Gains:
    learned: list[Skill]
    risen: list[Skill]
    fluent: list[str]
    mended: list[str]

    @classmethod
    def of(cls, record: Record) -> "Gains":
        def still(facts: list[str], *states: FactState) -> list[str]:
            kept = [fact for fact in dict.fromkeys(facts) if record.state_of(fact) in states]
            return [fact_named(fact).with_answer for fact in kept[:_FACTS_SHOWN]]

        today = record.today
        return cls(
            [SKILLS[key] for key in today.risen if record.skills[key].is_passed],
            [SKILLS[key] for key in today.risen if not record.skills[key].is_passed],
            still(today.fluent, FactState.FLUENT),
            still(today.mended, FactState.KNOWN),
        )


def week_of(student: Student) -> list[bool]:
    """A mark for each day of this week's goal, true once it is done."""
    week = weeks.catch_up(student.school_class)
    assert week
    count = student.practice_days.done().filter(date__gte=week.first_day).count()
    return [number < count for number in range(max(week.days_a_week, count))]
