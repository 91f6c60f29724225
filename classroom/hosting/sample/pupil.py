"""A simulated child who learns and forgets, for the demo's practice and for measuring it.

Nothing here is the site's own model. Each fact, and each step of any other skill, has a hidden
strength: the log-odds of a right answer. It grows with tries, and far more slowly where the class
has not been taught the skill. The site's lessons take time here, and teach nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from math import exp
from random import Random

from classroom.learning.course import ORDER, rank
from games.engine.arithmetic import Operation
from games.engine.skills import FACTS, SKILLS, STEPS, Problem
from games.engine.slips import digit_differences

_LEARNED = 3.2  # a strength: 96 times in 100
_MOST = 5.0
_PER_TRY = 0.1  # Koedinger and others, 2023
_UNTAUGHT = 0.15  # of that
_ECHO = 0.8  # what each further try in a day is worth, against the one before
_KINDS_IN_A_STEP = 6  # of problem, which are each learned apart
_TO_OTHER_STEPS = 0.5  # of what is learned at one
_FROM_CLASS = 0.08  # a day, for a skill that has been taught
_FADES = 0.01  # of what was learned lately, each night
_FOR_THE_PARTS = 10  # seconds, after a miss
_BY_STEP = {1: 0.6, 2: 0.0, 3: -0.5}


@dataclass(frozen=True)
class Reply:
    text: str | None  # none for "Not yet"
    thought: float  # seconds
    typing: float


@dataclass
class Pupil:
    """They have learned the skills before `own`, but for the `holes`, and those `also`."""

    own: str
    rng: Random
    holes: Collection[str] = ()
    also: Collection[str] = ()
    # By skill, a rule that gives their answer whenever it applies. Practice does not cure it.
    wrong_rules: dict[str, Callable[[Problem], str | None]] = field(default_factory=dict)
    learns: float = 1
    slips: float = 0.03
    pace: float = 1  # of thought
    typing: float = 1
    skips: float = 0.15  # of what they cannot do

    def __post_init__(self) -> None:
        self.taught = {key for key in ORDER if self._has_learned(key) or key in self.holes}
        self.taught.add(self.own)
        self._first = {key: self._first_strength(key) for key in ORDER}
        self._own_part: dict[object, float] = {}
        self._gained: dict[object, float] = defaultdict(float)
        self._from_class: dict[str, float] = defaultdict(float)
        self._tries_today: Counter[object] = Counter()

    def chance(self, problem: Problem) -> float:
        """Of a right answer."""
        if self._by_wrong_rule(problem):
            return 0
        return (1 - self.slips) / (1 + exp(-self._strength(problem)))

    def usual_thought(self, problem: Problem) -> float:
        """What is not known by heart is counted out."""
        by_heart = 1 / (1 + exp(1.5 * (2.2 - self._strength(problem))))
        return self.pace * ((2 if SKILLS[problem.skill].facts else 5) + 6 * (1 - by_heart))

    def reply(self, problem: Problem, *, helped: bool = False) -> Reply:
        """`helped` is after a miss, with the parts to work through."""
        usual = _FOR_THE_PARTS * self.pace if helped else self.usual_thought(problem)
        thought = usual * self.rng.lognormvariate(0, 0.3)
        chance = self.chance(problem)
        text: str | None = problem.answer
        if self.rng.random() > (max(chance, 0.7) if helped else chance):
            gives_up = not helped and chance < 0.3 and self.rng.random() < self.skips
            text = self._by_wrong_rule(problem) or (None if gives_up else self._near_miss(problem))
        if not helped:
            self._learn(problem)
        return Reply(text, thought, self.typing * (0.6 + 0.4 * len(text or "")))

    def sleep(self, nights: int = 1) -> None:
        self._tries_today.clear()
        for item in self._gained:
            self._gained[item] *= (1 - _FADES) ** nights

    def go_to_class(self) -> None:
        """The class works on what it has been taught this year, and never goes back to a hole."""
        for key in self.taught:
            if not self._has_learned(key) and key not in self.holes:
                self._from_class[key] += _FROM_CLASS * self.learns

    def _has_learned(self, skill: str) -> bool:
        return skill not in self.holes and (rank(skill) < rank(self.own) or skill in self.also)

    def _first_strength(self, skill: str) -> float:
        if self._has_learned(skill):
            years = SKILLS[self.own].grade - SKILLS[skill].grade
            return self.rng.gauss(_LEARNED + 0.3 * max(years, 0), 0.3)
        if skill == self.own or skill in self.holes:
            return self.rng.uniform(-0.5, 0.3)
        years = SKILLS[skill].grade - SKILLS[self.own].grade
        return self.rng.gauss(-0.6 - 0.7 * years, 0.4)

    def _item(self, problem: Problem) -> object:
        return problem.fact if SKILLS[problem.skill].facts else (problem.skill, problem.step)

    def _strength(self, problem: Problem) -> float:
        item, fact = self._item(problem), problem.fact
        if item not in self._own_part:
            is_fact = item == fact and fact is not None
            step = FACTS[fact][1] if is_fact and fact in FACTS else problem.step
            is_trivial = fact is not None and is_fact and fact.low < 2
            self._own_part[item] = (
                _BY_STEP[step] + is_trivial + self.rng.gauss(0, 0.2 + is_fact / 2)
            )
        skill = self._first[problem.skill] + min(self._from_class[problem.skill], 3)
        return min(skill + self._own_part[item] + self._gained[item], _MOST)

    def _learn(self, problem: Problem) -> None:
        item = self._item(problem)
        kinds = 1 if SKILLS[problem.skill].facts else _KINDS_IN_A_STEP
        gain = _PER_TRY * self.learns * _ECHO ** (self._tries_today[item] / kinds) / kinds
        gain *= 1 if problem.skill in self.taught else _UNTAUGHT
        self._gained[item] += gain
        for step in () if SKILLS[problem.skill].facts else set(STEPS) - {problem.step}:
            self._gained[problem.skill, step] += gain * _TO_OTHER_STEPS
        self._tries_today[item] += 1

    def _by_wrong_rule(self, problem: Problem) -> str | None:
        rule = self.wrong_rules.get(problem.skill)
        answer = rule(problem) if rule else None
        return None if answer == problem.answer else answer

    def _near_miss(self, problem: Problem) -> str:
        step = problem.as_step
        by = self.rng.choice((1, 2, 3, 4, 10))
        if step and step.operation is Operation.MULTIPLY and problem.fact and by < 3:
            by = max(problem.fact.low, 1)
        miss = int(problem.value) + by * (self.rng.choice((1, -1)) if problem.value > by else 1)
        return str(miss)


def smaller_from_larger(problem: Problem) -> str | None:
    """52 − 17 = 45."""
    step = problem.as_step
    if step is None or step.operation is not Operation.SUBTRACT:
        return None
    return str(digit_differences(step.left, step.right))


def adds_across(problem: Problem) -> str | None:
    """1/2 + 1/3 = 2/5."""
    match problem.terms:
        case [left, "+", right] if "/" in left and "/" in right:
            (a, b), (c, d) = (map(int, term.split("/")) for term in (left, right))
            return f"{a + c}/{b + d}"
    return None
