"""A child's record as every page tells it, so that no two can disagree."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from classroom.people.models import Student
from games.engine.skills import SKILLS, Fact, Skill

from . import needs
from .course import fact_named
from .mastery import SkillState
from .memory import FactState
from .record import Record
from .standards import STANDARDS, Result
from .storing import records_of

_SKILLS_SHOWN, _FACTS_SHOWN = 2, 6


@dataclass(frozen=True)
class Portrait:
    student: Student
    record: Record

    @property
    def has_evidence(self) -> bool:
        return any(mastery.asked for mastery in self.record.skills.values())

    @property
    def is_being_placed(self) -> bool:
        return self.record.placement is not None and not self.record.lessons

    @cached_property
    def can_do(self) -> list[Skill]:
        """The furthest of the skills that they have shown in play."""
        shown = [key for key, one in self.record.skills.items() if one.is_passed and one.right]
        return [SKILLS[key] for key in shown[-_SKILLS_SHOWN:]]

    @cached_property
    def working_on(self) -> list[Skill]:
        """What daily practice gives them. Without that, what they have played at most lately."""
        record = self.record
        if record.placed_at or record.pin:
            keys = [] if self.is_being_placed and not record.pin else needs.skills_to_work_on(record)
        else:
            begun = {key: one for key, one in record.skills.items() if one.state is SkillState.OPEN}
            keys = sorted(begun, key=lambda key: (begun[key].last_day or date.min, begun[key].asked))
            keys.reverse()
        return [SKILLS[key] for key in keys[:_SKILLS_SHOWN]]

    @cached_property
    def weak_facts(self) -> list[Fact]:
        """Those that they miss and have not yet made good."""
        record = self.record
        facts = needs.facts_to_work_on(record)
        weak = [fact for fact in facts if record.state_of(fact) is FactState.WEAK]
        weak.sort(key=lambda fact: record.facts[fact].right - record.facts[fact].asked)
        return [fact_named(fact) for fact in weak[:_FACTS_SHOWN]]

    @cached_property
    def facts_fluent(self) -> int:
        return len(self.record.facts_that_are(FactState.FLUENT))

    def results(self, codes: Sequence[str] = tuple(STANDARDS)) -> list[Result]:
        return [Result.of(self.record, code) for code in codes]

    def facts_to_learn(self, count: int) -> list[Fact]:
        """The weak ones, then the slow ones, and then some that they know, to go among those."""
        record = self.record
        known = [fact for fact in reversed(needs.facts_in_reach(record)) if fact in record.facts]
        names = dict.fromkeys([*map(str, self.weak_facts), *needs.facts_to_work_on(record), *known])
        return [fact_named(name) for name in names][:count]


def portraits_of(students: Sequence[Student]) -> list[Portrait]:
    records = records_of(students)
    return [Portrait(student, records[student.pk]) for student in students]


def portrait_of(student: Student) -> Portrait:
    return portraits_of([student])[0]
