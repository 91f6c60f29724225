"""All that a game will deal. It is stored, so the game replays after the dealer has changed."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import Struct

from ..arithmetic import Step, Value
from ..cards import card, codes_for
from ..notation import Notation
from .dealer import puzzles
from .facts import Fact
from .practice import Practice
from .table import SKILLS


class SkillDeal(Struct, frozen=True, array_like=True):
    """One seat's cards for one turn, as codes."""

    skill: str
    step: int
    cards: tuple[str, ...]  # in Beat the Dealer, the hand and then the cards that it may take
    target: str
    fact: Fact | None = None  # the focus that it was dealt for

    @classmethod
    def of(
        cls, practice: Practice, cards: Sequence[Value], target: Value, fact: Fact | None = None
    ) -> "SkillDeal":
        """Find cards for these values, or raise `ValueError`."""
        skill = SKILLS[practice.skill]
        if not skill.signed and min(*cards, target) < 0:
            raise ValueError("This skill has no negative numbers.")
        if not all(cards):
            raise ValueError("No card is worth 0.")
        if not skill.has_fractions and any(value.denominator > 1 for value in (*cards, target)):
            raise ValueError("This skill has whole numbers only.")
        notation = skill.notation(cards)
        codes = pick_codes(cards, notation, signed=skill.signed)
        targets = codes_for(target, notation, signed=skill.signed)
        target_code = next((code for code in targets if code not in codes), targets[0])
        return cls(practice.skill, practice.step, codes, target_code, fact)

    @property
    def notation(self) -> Notation:
        return SKILLS[self.skill].notation(card(code).value for code in self.cards)

    def calls_on(self, steps: Sequence[Step]) -> bool:
        """Whether a play practices what this was dealt for."""
        return SKILLS[self.skill].calls_on(steps, self.fact)


class Dealt(Struct, frozen=True, omit_defaults=True):
    seats: tuple[tuple[SkillDeal, ...], ...]  # for each, its deals in order
    deck: tuple[str, ...] = ()  # in Beat the Dealer, where the cards that are taken come from


def deal_turns(practices: Sequence[Practice], turns: int, seed: str) -> Dealt:
    """A game of Quad. A seat's deals do not depend on who else is at the table."""
    return Dealt(
        tuple(
            tuple(
                SkillDeal.of(practice, puzzle.cards, puzzle.target, puzzle.fact)
                for puzzle in islice(puzzles(practice, f"{seed}/{seat}" if seat else seed), turns)
            )
            for seat, practice in enumerate(practices)
        )
    )


def pick_codes(values: Iterable[Value], notation: Notation, *, signed: bool) -> tuple[str, ...]:
    """A different card for each value, in a mix of suits, or else `ValueError`."""
    picked: list[str] = []
    for place, value in enumerate(values):
        left = [code for code in codes_for(value, notation, signed=signed) if code not in picked]
        if not left:
            raise ValueError("One deck does not hold that many cards of the same value.")
        picked.append(left[place % len(left)])
    return tuple(picked)
