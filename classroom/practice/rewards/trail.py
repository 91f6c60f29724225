"""The map: a trail of skills, and the tables of facts."""

from dataclasses import dataclass

from classroom.learning.course import FACTS
from classroom.learning.memory import FactState
from classroom.learning.progress import Progress, SkillState
from games.engine.arithmetic import Operation
from games.engine.skills import SKILLS, STEPS, Fact, Skill

# One for each skill in turn, from the garden to the sky.
_LANDMARKS = (
    *("flower", "apple", "tree", "cat", "house", "ball", "car", "umbrella"),
    *("fish", "boat", "key", "heart", "sun", "moon", "rocket", "star"),
)


@dataclass(frozen=True)
class Stop:
    skill: Skill
    landmark: str
    state: SkillState
    is_here: bool
    steps: list[bool]  # whether each is behind the child


@dataclass(frozen=True)
class FactTable:
    sign: str
    numbers: list[int]
    rows: list[tuple[int, list[tuple[Fact, FactState]]]]
    fluent: int


def stops(progress: Progress) -> list[Stop]:
    def stop(number: int, skill: Skill, state: SkillState) -> Stop:
        behind = state in (SkillState.PASSED, SkillState.MASTERED)
        is_here = skill is progress.skill
        steps = [behind or (is_here and step < progress.step) for step in STEPS]
        return Stop(skill, _LANDMARKS[number % len(_LANDMARKS)], state, is_here, steps)

    states = progress.skills.items()
    return [stop(number, SKILLS[key], state) for number, (key, state) in enumerate(states)]


def fact_tables(progress: Progress) -> list[FactTable]:
    """Multiplication stays out of sight until the child has come to it."""
    states, skills = progress.facts, progress.skills
    reached = {
        fact.operation
        for fact, skill in FACTS.items()
        if skills[skill] is not SkillState.AHEAD or states[fact] is not FactState.UNSEEN
    }
    return [_table(sign, states) for sign in Operation if sign is Operation.ADD or sign in reached]


def _table(operation: Operation, states: dict[Fact, FactState]) -> FactTable:
    own = {fact: state for fact, state in states.items() if fact.operation is operation}
    numbers = sorted({fact.low for fact in own})
    rows = []
    for row in numbers:
        facts = [Fact(min(row, column), operation, max(row, column)) for column in numbers]
        rows.append((row, [(fact, own[fact]) for fact in facts]))
    return FactTable(operation.symbol, numbers, rows, list(own.values()).count(FactState.FLUENT))
