"""The order in which skills and facts are learned."""

from games.engine.arithmetic import Operation, Value
from games.engine.skills import SKILLS, STEPS, Fact
from games.engine.skills.skill import is_padding

ORDER = tuple(SKILLS)
GRADES = range(1, 8)


def rank(skill: str) -> int:
    """How many skills come before this one."""
    return ORDER.index(skill)


def position(skill: str, step: int) -> float:
    """In skills from the start of the course, each step being a third of one."""
    return rank(skill) + (step - 1) / len(STEPS)


def skills_before(grade: int) -> int:
    """The position at which a grade begins, and the one before it ends."""
    return sum(skill.grade < grade for skill in SKILLS.values())


def _taught_in(fact: Fact) -> str:
    if fact.operation is Operation.ADD:
        return "within-10" if fact.result <= 10 else "within-20"
    factors = {fact.low, fact.high}
    if factors & {2, 5, 10}:
        return "times-2-5-10"
    return "times-3-4" if factors & {3, 4} else "times-6-9"


# Every fact that is followed, with the skill that brings it in.
FACTS = {
    (fact := Fact(low, operation, high)): _taught_in(fact)
    for operation, numbers in ((Operation.ADD, range(1, 10)), (Operation.MULTIPLY, range(2, 11)))
    for low in numbers
    for high in numbers
    if low <= high
}
FACTS_BY_NAME = {str(fact): fact for fact in FACTS}


def skill_shown(left: Value, operation: Operation, right: Value, result: Value) -> str:
    """The skill that a step in any game bears on, if that is plain from its numbers."""
    numbers = left, right, result
    if is_padding(left, operation, right, result) or any(n.denominator > 1 for n in numbers):
        return ""
    is_sum = operation in (Operation.ADD, Operation.SUBTRACT)
    if min(numbers) < 0:
        return "signed-sums" if is_sum else "signed-products"
    if fact := Fact.of(left, operation, right):
        if fact in FACTS:
            return "division" if operation is Operation.DIVIDE else FACTS[fact]
        skill = "within-100" if is_sum else "larger-products"
        return skill if SKILLS[skill].practices(left, operation, right, result) else ""
    return ""
