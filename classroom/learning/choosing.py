"""The next hand of a child's practice: what they need, among things that they know."""

from collections.abc import Container, Iterable, Iterator
from itertools import cycle, islice
from random import Random

from msgspec import Struct

from games.engine.skills import (
    BUILDING_SKILLS,
    SKILLS,
    STEPS,
    Fact,
    Practice,
    Problem,
    draw,
    fact_problem,
)
from games.engine.teaching import Subject, strategy_for

from . import checking
from .course import FACTS_OF, fact_named, rank
from .mastery import MISS, SkillState
from .memory import FactState
from .needs import facts_in_reach, facts_to_work_on, repeated_slip, skills_to_work_on, wrong_rule
from .record import Record

HAND, PLACING_HAND = 15, 9
NEW_FACTS_A_DAY = 4

# Cards of a hand.
_LEAST_FOR_NEEDS, _MOST_FOR_NEEDS = 9, 11
_TO_TRY_A_SKILL, _A_STEP_DOWN = 4, 3
_MOST_THAT_ARE_HARD = 7
_HARD_FACTS, _HARD_FACTS_AT_MOST = 3, 7  # the more where there is little else to work on

_HARD, _SHAKY = 0.6, 0.9  # chances of being right
_SECONDS_TO_SPEED_UP = 3
_SKILLS_TO_FIRM_UP = 4
_PROBE_STEPS = (2, 3, 3)
_LESSONS_A_DAY = 2
_DAYS_BETWEEN_SLIP_LESSONS = 12
_CHECKS, _MOST_CHECKS = 2, 6  # of skills that are passed; the more while some are in doubt
_WEAK_AT_ONCE, _SLOW_AT_ONCE = 4, 12  # facts
_TRIES_A_DAY = 6  # at one fact
_FACTS_TO_SAMPLE = 8  # of each skill, before the rest of any
_MOST_FOR_A_FOCUS = 4  # cards


class Focus(Struct, frozen=True):
    """What the teacher wants practiced this week."""

    skill: str = ""
    facts: tuple[Fact, ...] = ()


class Hand(Struct, frozen=True):
    practice: Practice  # named for the skill that it is mostly about
    lesson: Subject | None = None


def next_hand(
    record: Record, focus: Focus, rng: Random, *, backwards: bool = False, teaches: bool = True
) -> Hand:
    """With `backwards`, the facts that fill it are subtractions and divisions where they can be.

    Unless it `teaches`, it has no lesson, and nothing that would need one.
    """
    if record.placement and not record.pin:
        return _placing_hand(record, rng)
    return _Chooser(record, focus, rng, backwards=backwards, teaches=teaches).hand()


def for_building(record: Record) -> Practice | None:
    """A skill that the child is sure enough of to search with, in Quad or Beat the Dealer."""
    if record.placement:
        return None
    working_on = skills_to_work_on(record)
    for key, mastery in reversed(record.in_reach.items()):
        is_going_well = key in working_on and mastery.step > STEPS[0] and not FACTS_OF[key]
        if key in BUILDING_SKILLS and (mastery.is_passed or is_going_well):
            return Practice(key, STEPS[1] if mastery.is_secure else STEPS[0])
    return None


def for_a_shared_table(record: Record) -> Practice:
    """A hand there is dealt by skill, so it keeps to what has been taught and met."""
    taught = {Subject.read(subject).skill for subject in record.lessons}
    passed = [key for key, mastery in record.in_reach.items() if mastery.is_passed]
    working_on = skills_to_work_on(record)
    key = next((key for key in working_on if key in taught), (passed or working_on)[-1])
    mastery = record.skills[key]
    met = [fact for fact in FACTS_OF[key] if fact in record.facts]
    met.sort(key=lambda fact: record.state_of(fact) is FactState.FLUENT)
    return Practice(key, STEPS[1] if mastery.is_passed else mastery.step, ", ".join(met[:HAND]))


def like_the_last_miss(record: Record, skill: str, rng: Random) -> Problem:
    """For a lesson: the weakest fact, or else a problem with the sign of the last miss."""
    mastery = record.skills[skill]
    # A fact with 0 or 1 has no strategy to show.
    own = [fact for fact in FACTS_OF[skill] if fact_named(fact).low > 1]
    if facts := [fact for fact in (*facts_to_work_on(record), *own) if fact in own]:
        return fact_problem(fact_named(facts[0]), rng)
    step = STEPS[-1] if mastery.is_passed else max(mastery.step, STEPS[1] * bool(mastery.misses))
    rule = wrong_rule(mastery) or repeated_slip(mastery)
    missed = [shown for slip, shown in mastery.misses if slip == rule or not rule]
    signs = {"+", "−", "×", "÷"}.intersection(missed[-1].split() if missed else ())
    drawn = [draw(skill, step, rng) for _draw in range(HAND)]
    return next((problem for problem in drawn if signs <= set(problem.terms)), drawn[0])


def _placing_hand(record: Record, rng: Random) -> Hand:
    """Three cards of each skill. From the child's own grade on, a third of the hand is easy."""
    assert record.placement
    keys = record.placement.undecided(record.in_reach, record.grade)[:3]
    if record.placement.failed or SKILLS[keys[-1]].grade >= record.grade:
        keys = keys[:2]
    problems = [draw(key, step, rng) for key in keys for step in _PROBE_STEPS]
    passed = [key for key, mastery in record.in_reach.items() if mastery.is_passed]
    easy = [
        draw(key, STEPS[0], rng) for key in islice(cycle(passed[-3:] or keys[:1]), PLACING_HAND)
    ]
    easy = easy[: PLACING_HAND - len(problems)]
    rng.shuffle(problems)
    return Hand(Practice(keys[0], problems=(*easy[:2], *problems, *easy[2:])))


class _Chooser:
    def __init__(
        self, record: Record, focus: Focus, rng: Random, *, backwards: bool, teaches: bool
    ) -> None:
        self.record, self.focus, self.rng, self.backwards = record, focus, rng, backwards
        self.day = record.today.day.toordinal()
        self.new_facts = NEW_FACTS_A_DAY - record.today.new_facts
        self.lessons = _LESSONS_A_DAY - len(record.today.lessons) if teaches else 0
        self.lesson: Subject | None = None
        self.problems: list[Problem] = []
        self.facts: set[str] = set()
        self.hard_facts = _HARD_FACTS
        # The facts in reach that have been asked, and those of them that need work.
        self.met = {
            fact: record.facts[fact] for fact in facts_in_reach(record) if fact in record.facts
        }
        self.to_work_on = facts_to_work_on(record)
        self.doubts = checking.has_doubts(record)

    def hand(self) -> Hand:
        skills = self._skills()
        self._teach_a_slip(skills)
        self._add(self._facts_in_focus(), _MOST_FOR_A_FOCUS)
        for key in skills[:1]:
            self._add(self._work_on(key), min(self._room, self._most_of(key)))
        self._add(self._facts_being_learned(), max(self._room, 2))
        for key in skills[1:]:
            self._add(self._work_on(key), min(self._room, self._most_of(key)))
        self._add(self._a_step_down(skills), min(self._room, _A_STEP_DOWN))
        self._add(self._facts_to_firm_up(), self._room)
        self.hard_facts = _HARD_FACTS_AT_MOST
        for facts in (self._facts_being_learned(), self._facts_to_firm_up()):
            self._add(facts, _LEAST_FOR_NEEDS - len(self.problems))
        self._add(self._least_sure(), self._room)
        needed = len(self.problems)
        self._add(self._checks(), _MOST_CHECKS)
        self._add(self._unseen_facts(), 2)
        self._add(map(self._fact, self._facts_to_keep()), HAND)
        self._add(self._more_of_the_same(skills), HAND)
        main = self.lesson.skill if self.lesson else self.problems[0].skill
        return Hand(Practice(main, problems=self._in_order(needed)), self.lesson)

    @property
    def _room(self) -> int:
        return (_LEAST_FOR_NEEDS if self.doubts else _MOST_FOR_NEEDS) - len(self.problems)

    def _add(self, problems: Iterable[Problem], most: int) -> None:
        # One at a time, since what comes next depends on what is in the hand.
        for problem in islice(problems, max(min(most, HAND - len(self.problems)), 0)):
            self.problems.append(problem)

    def _in_order(self, needed: int) -> tuple[Problem, ...]:
        """A lesson's own problem leads. Otherwise the hand opens with something known."""
        first = self.problems[0 if self.lesson or needed == len(self.problems) else -1]
        rest = list(self.problems)
        rest.remove(first)
        self.rng.shuffle(rest)
        return first, *rest

    def _skills(self) -> list[str]:
        record, key = self.record, self.focus.skill
        skills = skills_to_work_on(record)
        needs = (record.skills[need].state for need in SKILLS[key].needs) if key else ()
        if key in record.in_reach and SkillState.AHEAD not in needs:
            return list(dict.fromkeys([key, *skills]))[:2]
        return skills

    def _most_of(self, skill: str) -> int:
        """A skill is tried with a few cards, and those that go badly get less than half a hand."""
        mastery = self.record.skills[skill]
        if len(mastery.marks) < 4 and mastery.step == STEPS[0] and not mastery.is_reopened:
            return min(_TO_TRY_A_SKILL, self._room_for_hard)
        # Facts are told apart one by one.
        is_limited = not FACTS_OF[skill] and skill != self.record.pin and self._goes_badly(skill)
        return self._room_for_hard if is_limited else _MOST_FOR_NEEDS

    def _goes_badly(self, skill: str) -> bool:
        mastery = self.record.skills[skill]
        return not mastery.is_passed and (mastery.share_right or 0) <= _HARD

    def _is_hard(self, fact: str) -> bool:
        return self.record.memory_of(fact).chance < _HARD

    @property
    def _room_for_hard(self) -> int:
        return _MOST_THAT_ARE_HARD - sum(
            self._is_hard(str(one.fact)) if FACTS_OF[one.skill] else self._goes_badly(one.skill)
            for one in self.problems
        )

    def _has_room_for(self, fact: str) -> bool:
        """Every hand takes one hard fact of a skill that is passed, or it could wait for months."""
        if fact in self.facts:
            return False
        if not self._is_hard(fact):
            return True
        is_old = self.record.skills[fact_problem(fact_named(fact)).skill].is_passed
        if is_old and not any(map(self._is_hard, self.facts)):
            return True
        return _MOST_THAT_ARE_HARD - self._room_for_hard < self.hard_facts

    def _facts_to_firm_up(self) -> Iterator[Problem]:
        """Those that are still slow or shaky: the least asked today, and then the slowest."""
        unsure = [
            (memory.tries_on(self.day), -memory.seconds, fact)
            for fact, memory in self.met.items()
            if memory.chance < _SHAKY
            or (self.record.timed and memory.seconds > _SECONDS_TO_SPEED_UP)
        ]
        for tries, _seconds, fact in sorted(unsure):
            if tries < _TRIES_A_DAY and self._has_room_for(fact):
                yield self._fact(fact)

    def _a_step_down(self, skills: list[str]) -> Iterator[Problem]:
        """Work that lies between what is hard and what is long known."""
        for key in skills:
            mastery = self.record.skills[key]
            if not FACTS_OF[key] and not mastery.is_passed and mastery.step > STEPS[0]:
                drawn = (draw(key, mastery.step - 1, self.rng) for _draw in range(HAND))
                yield from (problem for problem in drawn if problem not in self.problems)

    def _least_sure(self) -> Iterator[Problem]:
        """The hardest step of the latest skills that are passed, and go least well."""
        passed = {key: one for key, one in self.record.in_reach.items() if one.is_passed}
        latest = [key for key in list(passed)[-_SKILLS_TO_FIRM_UP:] if not FACTS_OF[key]]
        recent = sorted(latest, key=lambda key: passed[key].share_right or 0)[:2]
        drawn = (draw(key, STEPS[-1], self.rng) for key in recent * 4)
        return (problem for problem in drawn if problem not in self.problems)

    def _may_teach(self) -> bool:
        return not self.lesson and self.lessons > 0

    def _teach_a_slip(self, skills: list[str]) -> None:
        record = self.record
        if any(Subject.read(subject).slip for subject in record.today.lessons):
            return
        for key, mastery in record.in_reach.items():
            subject = Subject(key, slip=repeated_slip(mastery))
            last = record.lessons.get(str(subject), -_DAYS_BETWEEN_SLIP_LESSONS)
            is_due = subject.slip and record.days - last >= _DAYS_BETWEEN_SLIP_LESSONS
            is_fresh = mastery.last_day == record.today.day and MISS in mastery.marks[-8:]
            if is_due and is_fresh and self._may_teach() and (mastery.is_passed or key in skills):
                self.lesson = subject
                self.problems.append(like_the_last_miss(record, key, self.rng))
                self.facts.add(str(self.problems[-1].fact))

    def _is_taught(self, problem: Problem) -> bool:
        """Whether its strategy has had a lesson, or gets this hand's."""
        subject = Subject(problem.skill, strategy_for(problem, self.record.knows).idea)
        if str(subject) not in self.record.lessons and self._may_teach():
            self.lesson = subject
        return str(subject) in self.record.lessons or subject == self.lesson

    def _work_on(self, skill: str) -> Iterator[Problem]:
        mastery = self.record.skills[skill]
        step = STEPS[-1] if mastery.is_passed else mastery.step
        if not FACTS_OF[skill]:
            drawn = (draw(skill, step, self.rng) for _draw in range(2 * HAND))
            fresh = (problem for problem in drawn if problem not in self.problems)
            yield from (one for one in fresh if mastery.is_passed or self._is_taught(one))
            return
        facts = [fact for fact, first in FACTS_OF[skill].items() if first <= step]
        weak = sum(self.record.state_of(fact) is FactState.WEAK for fact in facts)
        if weak < _WEAK_AT_ONCE:
            for fact in facts:
                is_new = fact not in self.record.facts and fact not in self.facts
                if is_new and self.new_facts > 0:
                    problem = fact_problem(fact_named(fact), self.rng)
                    if mastery.is_passed or self._is_taught(problem):
                        self.new_facts -= 1
                        self.facts.add(fact)
                        yield problem
        yield from self._facts_being_learned(facts)
        # Those of this step have to be shown again, for the step to be passed.
        own = {str(fact) for fact in SKILLS[skill].facts[step - 1]}
        shown = (fact for fact in self._met(skill) if fact in own and self._tries(fact) < 2)
        yield from map(self._fact, filter(self._has_room_for, shown))

    def _met(self, skill: str) -> list[str]:
        """Its facts that have been asked and are not in this hand, the least asked today first."""
        facts = [fact for fact in FACTS_OF[skill] if fact in self.record.facts]
        return sorted((fact for fact in facts if fact not in self.facts), key=self._tries)

    def _tries(self, fact: str) -> int:
        return self.record.memory_of(fact).tries_on(self.day)

    def _fact(self, name: str) -> Problem:
        self.facts.add(name)
        problem = fact_problem(fact_named(name), self.rng)
        mastery = self.record.skills[problem.skill]
        steps = SKILLS[problem.skill].facts
        # Where a later step has the fact too, it counts for that step.
        if not mastery.is_passed and fact_named(name) in steps[mastery.step - 1]:
            return Problem(problem.skill, mastery.step, problem.text, problem.answer)
        return problem

    def _facts_being_learned(self, among: Container[str] | None = None) -> Iterator[Problem]:
        """A few at a time, each several times a day. Any other comes once, the stalest first."""
        record, facts = self.record, self.to_work_on
        weak = [fact for fact in facts if record.state_of(fact) is FactState.WEAK]
        in_hand = {*weak[:_WEAK_AT_ONCE], *facts[len(weak) :][:_SLOW_AT_ONCE]}
        for fact in sorted(facts, key=lambda one: (self._tries(one), record.facts[one].last_day)):
            is_due = self._tries(fact) < (_TRIES_A_DAY if fact in in_hand else 1)
            if is_due and self._has_room_for(fact) and (among is None or fact in among):
                yield self._fact(fact)

    def _facts_in_focus(self) -> Iterator[Problem]:
        record = self.record
        for fact in sorted(self.focus.facts, key=lambda fact: self._tries(str(fact))):
            skill, is_new = fact_problem(fact, self.rng).skill, str(fact) not in record.facts
            is_met = skill in record.in_reach and record.skills[skill].state is not SkillState.AHEAD
            if is_met and self._tries(str(fact)) < _TRIES_A_DAY and self.new_facts >= is_new:
                self.new_facts -= is_new
                yield self._fact(str(fact))

    def _checks(self) -> Iterator[Problem]:
        suspects, others = checking.by_urgency(self.record, self.facts)
        count = len(others) if self.doubts else _CHECKS + (not self.problems)
        for key in (*suspects, *suspects, *others[:count]):
            if not FACTS_OF[key]:
                yield draw(key, self.rng.choice(STEPS[1:]), self.rng)
            elif fact := self._fact_to_check(key):
                yield self._fact(fact)

    def _fact_to_check(self, skill: str) -> str | None:
        unseen = [fact for fact in FACTS_OF[skill] if fact not in self.record.facts]
        unseen = [fact for fact in unseen if fact not in self.facts]
        if unseen and self.new_facts > 0:
            self.new_facts -= 1
            return self.rng.choice(unseen)
        sound = (fact for fact in self._met(skill) if self.record.state_of(fact) != FactState.WEAK)
        stalest = min(sound, key=lambda fact: self.record.facts[fact].last_day, default=None)
        return stalest if stalest and not self._tries(stalest) else None

    def _unseen_facts(self) -> Iterator[Problem]:
        """Of skills that are passed: first the later ones, of which the fewest have been asked."""
        record = self.record
        passed = [key for key, mastery in reversed(record.in_reach.items()) if mastery.is_passed]
        for key in sorted(passed, key=lambda key: min(len(self._met(key)), _FACTS_TO_SAMPLE)):
            for fact in FACTS_OF[key]:
                if self.new_facts > 0 and fact not in record.facts and fact not in self.facts:
                    self.new_facts -= 1
                    yield self._fact(fact)

    def _facts_to_keep(self) -> list[str]:
        timed = self.record.timed

        def urgency(name: str) -> tuple[object, ...]:
            memory, is_last = self.met[name], self.backwards and fact_named(name).is_forwards
            return memory.tries_on(self.day), is_last, -memory.lateness(self.day, timed=timed)

        rested = (
            fact
            for fact, memory in self.met.items()
            if fact not in self.facts
            and memory.tries_on(self.day) < 2
            and memory.state(timed=timed) is not FactState.WEAK
        )
        return sorted(rested, key=urgency)

    def _more_of_the_same(self, skills: list[str]) -> Iterator[Problem]:
        """For a child who has met too little to fill a hand: easy problems, and then repeats."""
        passed = [key for key, mastery in self.record.in_reach.items() if mastery.is_passed]
        keys = sorted([*passed[-3:], *skills[:1]], key=rank)
        for key in cycle(keys):
            met = [
                fact for fact in FACTS_OF[key] if fact in self.record.facts or fact in self.facts
            ]
            if FACTS_OF[key]:
                yield self._fact(self.rng.choice(met or list(FACTS_OF[key])[:NEW_FACTS_A_DAY]))
            else:
                is_own = key in skills and len(keys) == 1
                yield draw(key, self.record.skills[key].step if is_own else STEPS[0], self.rng)
