from msgspec import Struct

from .facts import Fact, read_focus
from .table import SKILLS

STEPS = range(1, 4)  # easy, medium and hard
DEFAULT_STEP = 2


class Practice(Struct, frozen=True):
    """What one seat is dealt for. Raises `ValueError` for what cannot be dealt."""

    skill: str
    step: int = DEFAULT_STEP
    focus: str = ""  # as `read_focus` reads it

    def __post_init__(self) -> None:
        if self.skill not in SKILLS:
            raise ValueError(f"There is no skill “{self.skill}”. Choose from {', '.join(SKILLS)}.")
        if self.step not in STEPS:
            raise ValueError(f"A skill's step is 1, 2 or 3, not {self.step}.")
        if self.facts and not SKILLS[self.skill].takes_focus:
            raise ValueError("Focus facts go with the times tables or division facts.")

    @property
    def facts(self) -> tuple[Fact, ...]:
        return read_focus(self.focus)
