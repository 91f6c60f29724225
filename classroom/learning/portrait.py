"""A child's record as every page tells it, so that no two can disagree."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import IntegerChoices

from classroom.people.models import Student
from games.engine.skills import FACTS, SKILLS, Fact, Skill

from . import needs
from .course import fact_named
from .mastery import SkillState
from .memory import FactState
from .record import Record
from .standards import STANDARDS, Mark, Result, grade_of, mark_of
from .storing import records_of

_SKILLS_SHOWN, _FACTS_SHOWN = 2, 6
_WEAK_FACTS_TO_NEED_HELP = 3
_TRIES_TO_JUDGE, _HARD_BELOW = 10, 0.6


class Trouble(IntegerChoices):
    """The greater, the more pressing."""

    HARD = 1, "Misses many"
    FACTS = 2, "Keeps missing facts"
    HOLE = 3, "Has a gap from an earlier grade"
    STUCK = 4, "Has stopped moving"
    WRONG_RULE = 6, "Follows a wrong rule"


@dataclass(frozen=True)
class Need:
    """What a teacher could best spend five minutes on."""

    trouble: Trouble
    skill: Skill
    slip: str = ""
    facts: Sequence[Fact] = ()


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
    def marks(self) -> dict[str, Mark]:
        """By skill."""
        working_on = {skill.key for skill in self.working_on}
        skills = self.record.skills.items()
        return {key: mark_of(one, is_worked_on=key in working_on) for key, one in skills}

    @cached_property
    def can_do(self) -> list[Skill]:
        """The furthest of the skills that they have shown in play."""
        shown = [key for key, mark in self.marks.items() if mark in (Mark.LIKELY, Mark.SECURE)]
        return [SKILLS[key] for key in shown if key != self.record.pin][-_SKILLS_SHOWN:]

    @cached_property
    def working_on(self) -> list[Skill]:
        """What they need a teacher for comes first."""
        first = [self.need.skill] if self.need else []
        return first + [skill for skill in self._in_hand if skill not in first]

    @cached_property
    def _in_hand(self) -> list[Skill]:
        """What practice gives them, or else what they last played."""
        record = self.record
        if record.placed_at or record.pin:
            is_unknown = self.is_being_placed and not record.pin
            keys = [] if is_unknown else needs.skills_to_work_on(record)
        else:
            begun = {key: one for key, one in record.skills.items() if one.state is SkillState.OPEN}
            keys = sorted(
                begun, key=lambda key: (begun[key].last_day or date.min, begun[key].asked)
            )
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

    @cached_property
    def need(self) -> Need | None:
        skills = self.record.skills
        found = [
            Need(Trouble.WRONG_RULE if slip else Trouble.STUCK, SKILLS[key], slip)
            for key in needs.stuck_on(self.record)
            for slip in [needs.wrong_rule(skills[key])]
        ]
        for skill in self._in_hand:
            mastery = skills[skill.key]
            is_judged = len(mastery.marks) >= _TRIES_TO_JUDGE
            is_hard = is_judged and (mastery.share_right or 0) < _HARD_BELOW
            is_earlier = skill.grade < self.record.grade
            if is_hard or (is_earlier and mastery.is_reopened and not is_judged):
                found.append(Need(Trouble.HOLE if is_earlier else Trouble.HARD, skill))
        by_skill = defaultdict(list)
        for fact in self.weak_facts:
            by_skill[FACTS[fact][0]].append(fact)
        for key, facts in by_skill.items():
            if len(facts) >= _WEAK_FACTS_TO_NEED_HELP and not skills[key].is_secure:
                found.append(Need(Trouble.FACTS, SKILLS[key], facts=facts))
        return max(found, key=lambda need: need.trouble, default=None)

    def mastered_since(self, day: date) -> list[Skill]:
        skills = self.record.skills.items()
        return [SKILLS[key] for key, one in skills if one.mastered_on and one.mastered_on >= day]

    def result(self, code: str) -> Result:
        serving = (skill for skill in SKILLS.values() if code in skill.standards)
        return Result(code, [(one, self.record.skills[one.key]) for one in serving], self.marks)

    def results(self, grade: int | None) -> list[Result]:
        """On this grade's standards, and on any other that they have answered for."""
        every = map(self.result, STANDARDS)
        return [result for result in every if result.asked or grade_of(result.code) == grade]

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
