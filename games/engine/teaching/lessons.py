"""A lesson: watch one problem, do two with the model, and do one alone."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct

from ..arithmetic import Operation
from ..skills import SKILLS, STEPS, Problem, draw, fact_problem
from ..skills.problem import number_in
from .choosing import strategy_for
from .strategy import Knows

_DRAWS = 40


class Subject(Struct, frozen=True):
    """What a lesson is about: a skill, or one idea or slip in it. It is stored as its `str`."""

    skill: str
    idea: str = ""
    slip: str = ""

    def __str__(self) -> str:
        return f"{self.skill} {self.idea} {self.slip}".rstrip()

    @classmethod
    def read(cls, text: str) -> "Subject":
        return cls(*text.split(" "))


class Lesson(Struct, frozen=True):
    subject: Subject
    watch: Problem
    together: tuple[Problem, ...]
    alone: Problem


def plan_lesson(subject: Subject, hand: Sequence[Problem], knows: Knows, rng: Random) -> Lesson:
    """Its problems are like the first of the hand that it is about, and work the same way."""
    own = [problem for problem in hand if problem.skill == subject.skill]
    fitting = (problem for problem in own if strategy_for(problem, knows).idea == subject.idea)
    model = next(fitting, None) or next(iter(own), None) or draw(subject.skill, STEPS[0], rng)
    found = list(dict.fromkeys([*_alike(model, knows, rng), model]))
    watch, first, second, alone = (found * 4)[:4]
    return Lesson(subject, watch, (first, second), alone)


def like(problem: Problem, knows: Knows, rng: Random) -> Problem:
    """One to show in place of this, whose working tells nothing of this one's answer."""
    others = (draw(problem.skill, problem.step, rng) for _draw in range(_DRAWS))
    candidates = [*_alike(problem, knows, rng), *others]

    def tells(other: Problem) -> bool:
        answers = {other.answer, *(part.answer for part in strategy_for(other, knows).parts)}
        is_family = other.fact and problem.fact and other.fact.forwards == problem.fact.forwards
        return problem.value in map(number_in, answers) or bool(is_family)

    return next((other for other in candidates if not tells(other)), candidates[0])


def _alike(problem: Problem, knows: Knows, rng: Random) -> Iterator[Problem]:
    """Other problems of its skill that the same strategy suits."""
    skill, idea = SKILLS[problem.skill], strategy_for(problem, knows).idea
    facts = list(dict.fromkeys(fact for facts in skill.facts for fact in facts))
    drawn = [fact_problem(fact, rng) for fact in rng.sample(facts, len(facts))]
    for other in drawn or (draw(skill.key, problem.step, rng) for _draw in range(_DRAWS // 2)):
        if problem.has_blank:
            other = other.with_blank(forwards_too=False)
        is_new = other.fact != problem.fact if problem.fact else other != problem
        if _is_trivial(other) and not _is_trivial(problem):
            continue
        if is_new and _sign(other) == _sign(problem) and strategy_for(other, knows).idea == idea:
            yield other


def _is_trivial(problem: Problem) -> bool:
    """Adding 0, or multiplying by 0 or 1, shows nothing of a strategy."""
    fact = problem.fact
    return fact is not None and fact.low < (1 if fact.forwards.operation is Operation.ADD else 2)


def _sign(problem: Problem) -> object:
    return problem.as_step and problem.as_step.operation
