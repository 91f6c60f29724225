"""A simulated child who learns and forgets, for the demo's practice and for measuring it.

Nothing here is the site's own model. Each skill and each fact has a hidden mastery, in log-odds
of a right answer, that grows with every try and fades overnight.
"""

from collections.abc import Iterator
from math import exp
from random import Random
from typing import Any

from classroom.learning.choosing import Ask
from classroom.learning.course import FACTS, FACTS_BY_NAME, ORDER, rank, skill_shown
from games.engine.arithmetic import Operation, Step, Value
from games.engine.game import AnyGame, Strength
from games.engine.moves import AskHint, Finish, GiveAnswer, Move, Pass, TakeStep, TypeCalculation
from games.engine.skills import SKILLS, Fact
from games.engine.solver import most_cards, nearest

LOOK, ANSWER, TAP = 10, 5, 1  # seconds
_KNOWN = 2.2  # a mastery: nine times in ten
_WEAK = -0.8
_BY_STEP = {1: 0.7, 2: 0.0, 3: -0.6}
_TO_NEXT_SKILL = 0.15  # of what is learned
_FADES = 0.01  # of what has been learned, each night


class Pupil:
    """`own` is the rank of the first skill that they have not learned."""

    def __init__(self, own: int, rng: Random, *, weak_facts: int = 5) -> None:
        self.own, self.rng = own, rng
        self.slips = rng.uniform(0.01, 0.06)
        self.learns = 0.012 * rng.lognormvariate(0, 0.5)
        self.pace = rng.lognormvariate(0, 0.2)
        self.skills = [self._first_mastery(skill - own) for skill in range(len(ORDER))]
        # Some have picked up one later skill, and some have let an earlier one rust.
        if rng.random() < 0.15 and own + 2 < len(ORDER):
            self.skills[rng.randrange(own + 2, len(ORDER))] = _KNOWN
        if rng.random() < 0.15 and own > 2:
            self.skills[rng.randrange(own - 2)] = 1.0
        self._first_skills = list(self.skills)
        # A fact's mastery is its skill's and this together, unless it is one of the weak.
        self.facts = {fact: rng.gauss(0, 0.5) for fact in FACTS}
        met = [fact for fact, skill in FACTS.items() if rank(skill) < max(own, 1) and fact.low > 1]
        self.weak = dict.fromkeys(rng.sample(met, weak_facts), _WEAK)
        self._turn: Iterator[Move] = iter(())
        self._view: Any = None

    def _first_mastery(self, beyond: int) -> float:
        if beyond < 0:
            return self.rng.gauss(min(2.6 - 0.2 * beyond, 3.8), 0.3)
        if beyond == 0:
            return self.rng.uniform(-0.5, 1.3)
        return self.rng.gauss(-1 if beyond == 1 else -2.2, 0.6)

    def sleep(self) -> None:
        for skill, first in enumerate(self._first_skills):
            self.skills[skill] -= _FADES * (self.skills[skill] - first)
        for fact, mastery in self.weak.items():
            self.weak[fact] -= 8 * _FADES * (mastery - _WEAK)

    def mastery(self, skill: str, fact: Fact | None = None) -> float:
        if fact in self.weak:
            return self.weak[fact]
        return self.skills[rank(skill)] + (self.facts.get(fact, 0) if fact else 0)

    def reply(self, ask: Ask) -> tuple[Value | None, float]:
        """An answer, or None for "Not yet", and the seconds that it took."""
        fact = FACTS_BY_NAME.get(ask.fact)
        mastery = self.mastery(ask.skill, fact)
        # What is not known by heart is counted out.
        seconds = self.pace * (3 + 9 * (1 - _chance(mastery))) * self.rng.lognormvariate(0, 0.3)
        if self._gets_it(ask.skill, fact):
            return ask.expected, seconds
        if self.rng.random() < 0.3:
            return None, seconds
        # A guess is now and then right.
        return ask.expected + self.rng.choice((-3, -2, -1, -1, 0, 1, 1, 2, 3, 10)), seconds

    def move(self, engine: AnyGame, view: Any) -> tuple[Move, float]:
        """The next move at the table, and the seconds that it took."""
        self._view, seconds = view, TAP
        move = next(self._turn, None)
        if move is None:
            best = engine.computer_move(view, Strength.HARD, self.rng)
            self._turn = self._work_out(best) if isinstance(best, TypeCalculation) else iter([best])
            move = next(self._turn)
            seconds += LOOK * isinstance(best, TypeCalculation)
        if isinstance(move, TakeStep | TypeCalculation | GiveAnswer):
            # Two cards and a sign are three taps, and an expression has more.
            seconds += ANSWER + TAP * (7 if isinstance(move, TypeCalculation) else 2)
        return move, seconds * self.pace

    def _work_out(self, best: TypeCalculation) -> Iterator[Move]:
        view = self._view
        options, is_quad = view.options, hasattr(view, "recaps")
        solve, cards = (most_cards, view.table) if is_quad else (nearest, view.hand)
        solution = solve([card.value for card in cards], view.target, options.arithmetic)
        steps = solution.steps if solution else ()
        skill, ease = options.skill, _BY_STEP[options.step]
        if self.rng.random() > _chance(self.mastery(skill) + ease + 1.5):  # sees no way
            if is_quad and self.rng.random() < 0.25:
                yield Pass()
                return
            for _stage in range(2):
                if self._view.workspace.can_hint:
                    yield AskHint()
        if options.one_expression or not steps:
            text, result = best.text.partition(" = ")[0], steps[-1].result if steps else 0
            if steps and not self._gets_it(skill, None, ease):
                yield TypeCalculation(f"{text} = {result + 1}")
            yield best
            return
        for step in steps:
            yield from self._take(step, skill, ease, shown=is_quad and step is steps[-1])
        yield Finish()

    def _take(self, step: Step, skill: str, ease: float, *, shown: bool) -> Iterator[Move]:
        pieces = self._view.workspace.pieces
        left = next(piece.id for piece in pieces if piece.value == step.left)
        right = next(piece.id for piece in pieces if piece.value == step.right and piece.id != left)
        numbers = step.left, step.operation, step.right
        fact = Fact.of(*numbers)
        if not SKILLS[skill].is_practice(*numbers, step.result):
            skill, ease = skill_shown(*numbers, step.result) or _plainest(step, skill), 0
        ease += 1.5 * shown  # by the target
        for misses in range(3):
            if self._gets_it(skill, fact, ease + misses):
                break
            yield TakeStep(left, step.operation, right, str(step.result + misses + 1))
        yield TakeStep(left, step.operation, right, str(step.result))

    def _gets_it(self, skill: str, fact: Fact | None, ease: float = 0) -> bool:
        chance = _chance(self.mastery(skill, fact) + ease)
        self._learn(rank(skill), fact)
        return self.rng.random() < chance * (1 - self.slips)

    def _learn(self, skill: int, fact: Fact | None) -> None:
        gain = self.learns * max(0, 1 - max(self.skills[skill], 0) / 4)
        self.skills[skill] += gain
        if skill + 1 < len(ORDER):
            self.skills[skill + 1] += _TO_NEXT_SKILL * gain
        if fact in self.weak:
            self.weak[fact] = min(self.weak[fact] + 8 * self.learns, 4)


def _plainest(step: Step, skill: str) -> str:
    """For a step on the side, such as 48 + 1."""
    is_sum = step.operation in (Operation.ADD, Operation.SUBTRACT)
    if step.result.denominator > 1:
        return min(skill, "like-fractions", key=rank)
    return ORDER[0] if is_sum else min(skill, "times-2-5-10", key=rank)


def _chance(mastery: float) -> float:
    return 1 / (1 + exp(-mastery))
