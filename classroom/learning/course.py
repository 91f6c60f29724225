"""The map of skills: what each needs, and which skill a step in any game bears on."""

from functools import cache

from games.engine.arithmetic import Operation, Value
from games.engine.skills import FACTS, SKILLS, Fact, read_focus
from games.engine.skills.skill import is_padding

ORDER = tuple(SKILLS)
FACTS_BY_NAME = {str(fact): fact for fact in FACTS}
# By skill, the names of its facts in the order of teaching, each with the step that brings it in.
FACTS_OF = {
    key: {str(fact): step for fact, (skill, step) in FACTS.items() if skill == key} for key in ORDER
}


@cache
def rank(skill: str) -> int:
    """How many skills are taught before this one."""
    return ORDER.index(skill)


@cache
def foundations(skill: str) -> frozenset[str]:
    """All that it needs, and all that those need."""
    needs = SKILLS[skill].needs
    return frozenset(needs).union(*map(foundations, needs))


def skill_shown(left: Value, operation: Operation, right: Value, result: Value) -> str:
    """For a step that is no fact, the skill that it bears on, if that is plain from its numbers."""
    numbers = left, right, result
    if is_padding(left, operation, right, result) or any(n.denominator > 1 for n in numbers):
        return ""
    is_sum = operation in (Operation.ADD, Operation.SUBTRACT)
    if min(numbers) < 0:
        return "signed-sums" if is_sum else "signed-products"
    if is_sum and max(numbers) <= 20:
        return ""
    skill = "within-100" if is_sum else "larger-products"
    return skill if SKILLS[skill].practices(left, operation, right, result) else ""


def fact_named(name: str) -> Fact:
    """Also for one beyond the tables that are followed, such as 12 × 7."""
    return FACTS_BY_NAME.get(name) or read_focus(name)[0]
