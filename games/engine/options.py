"""The options that Quad and Beat the Dealer share."""

from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from .arithmetic import Arithmetic
from .cards import deck
from .skills import DEFAULT_STEP, SKILLS, STEPS, Practice

# The options that only a skill has a use for, and those that a skill overrules.
SKILL_OPTIONS = ("skill", "step", "focus", "turns")
PRINTED_OPTIONS = ("arithmetic", "face_cards", "two_card_target", "one_expression", "joker_value")


class CalculationOptions(Struct, frozen=True, kw_only=True):
    arithmetic: Arithmetic = Arithmetic.ADD_SUBTRACT
    face_cards: bool = True
    two_card_target: bool = False
    hints: bool = True
    one_expression: bool = False  # no steps, so that the order of operations is practiced
    skill: str = ""  # none in the printed game
    step: Annotated[int, Meta(ge=STEPS[0], le=STEPS[-1])] = DEFAULT_STEP
    focus: str = ""

    def __post_init__(self) -> None:
        if practice := self.practice:
            practice.check_for_building()
            for name, value in _overruled_by(practice.skill).items():
                force_setattr(self, name, value)

    @property
    def practice(self) -> Practice | None:
        """What a seat is dealt for, unless it has a skill of its own."""
        return Practice(self.skill, self.step, self.focus) if self.skill else None

    @property
    def allows_negatives(self) -> bool:
        return not self.skill or SKILLS[self.skill].signed

    @property
    def keys(self) -> str:
        """What an answer may need beside digits."""
        if self.skill:
            return SKILLS[self.skill].keys
        return "−/ " if self.arithmetic is Arithmetic.FRACTIONS else "−"

    @property
    def deck(self) -> tuple[str, ...]:
        return _DECKS[self.face_cards]

    @property
    def target_size(self) -> int:
        return 2 if self.two_card_target else 1

    def for_skill(self, skill: str, step: int) -> Self:
        """The rules for a seat that plays this skill."""
        return replace(self, skill=skill, step=step, focus="", **_overruled_by(skill))


def _overruled_by(key: str) -> dict[str, object]:
    skill = SKILLS[key]
    return {
        "arithmetic": skill.arithmetic,
        "one_expression": skill.brackets,
        "face_cards": False,
        "two_card_target": False,
    }


_DECKS = {face_cards: deck(face_cards=face_cards, jokers=True) for face_cards in (True, False)}
