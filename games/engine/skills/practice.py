from msgspec import Struct

from .facts import Fact, read_focus
from .problem import Problem
from .table import SKILLS

STEPS = range(1, 4)  # easy, medium and hard
DEFAULT_STEP = 2


class Practice(Struct, frozen=True):
    """What one seat is dealt for. Raises `ValueError` for what cannot be dealt."""

    skill: str
    step: int = DEFAULT_STEP
    focus: str = ""  # as `read_focus` reads it
    problems: tuple[Problem, ...] = ()  # a quick game's hand, where that has been chosen

    def __post_init__(self) -> None:
        if self.skill not in SKILLS:
            raise ValueError(f"There is no skill “{self.skill}”. Choose from {', '.join(SKILLS)}.")
        if self.step not in STEPS:
            raise ValueError(f"A skill's step is 1, 2 or 3, not {self.step}.")
        if self.facts and not SKILLS[self.skill].facts:
            raise ValueError("Focus facts go with a skill of facts, such as the times tables.")

    @property
    def facts(self) -> tuple[Fact, ...]:
        return read_focus(self.focus)

    def check_for_building(self) -> None:
        """Quad and Beat the Dealer can be dealt for fewer skills and facts than the quick games."""
        skill = SKILLS[self.skill]
        if not skill.promise:
            raise ValueError(f"“{skill.name}” is for War and Salute.")
        if self.facts and not skill.takes_focus:
            raise ValueError("Focus facts go with the times tables or division facts.")
        if self.facts and not any(fact.can_be_forced for fact in self.facts):
            raise ValueError("No deal of this game can call for those facts. War and Salute can.")
