"""The map: a trail of skills, and the tables of facts."""

from dataclasses import dataclass

from classroom.learning.mastery import Mastery
from classroom.learning.memory import FactState
from classroom.learning.needs import facts_in_reach, skills_to_work_on
from classroom.learning.record import Record
from games.engine.arithmetic import Operation
from games.engine.skills import FACTS, SKILLS, STEPS, Fact, Skill

# One for each skill in turn, from the garden to the sky.
_LANDMARKS = (
    *("flower", "apple", "tree", "cat", "house", "ball", "car", "umbrella"),
    *("fish", "boat", "key", "heart", "sun", "moon", "rocket", "star"),
)


@dataclass(frozen=True)
class Stop:
    skill: Skill
    landmark: str
    state: str  # its CSS class
    is_here: bool
    steps: list[bool]  # whether each is behind the child


@dataclass(frozen=True)
class FactTable:
    sign: str
    numbers: list[int]
    rows: list[tuple[int, list[tuple[Fact, FactState]]]]
    fluent: int


def stops(record: Record) -> list[Stop]:
    """A flag stays where a skill was mastered, even while that skill is being mended."""
    here = skills_to_work_on(record) if record.days and not record.placement else []

    def stop(number: int, key: str, mastery: Mastery) -> Stop:
        state = "mastered" if mastery.mastered_on else str(mastery.state)
        steps = [mastery.is_passed or step < mastery.step for step in STEPS]
        return Stop(SKILLS[key], _LANDMARKS[number % len(_LANDMARKS)], state, key in here, steps)

    return [stop(number, *skill) for number, skill in enumerate(record.skills.items())]


def fact_tables(record: Record) -> list[FactTable]:
    """Each stays out of sight until the child has come to it."""
    names = {*facts_in_reach(record), *record.facts}
    reached = {fact.operation for fact in FACTS if str(fact) in names}
    return [_table(sign, record) for sign in Operation if sign is Operation.ADD or sign in reached]


def _table(operation: Operation, record: Record) -> FactTable:
    """That of a subtraction or division is laid out as its sum's or product's."""
    own = {fact: record.state_of(str(fact)) for fact in FACTS if fact.operation is operation}
    numbers = sorted({fact.high for fact in own})
    rows = []
    for row in numbers:
        facts = [Fact(min(row, column), operation, max(row, column)) for column in numbers]
        rows.append((row, [(fact, own[fact]) for fact in facts]))
    return FactTable(operation.symbol, numbers, rows, list(own.values()).count(FactState.FLUENT))
