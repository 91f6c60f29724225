"""What a skill is made of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from math import lcm

from ..arithmetic import Arithmetic, Operation, Step, Value
from ..notation import PLAIN, Notation
from .facts import Fact

# Whether one step, given as left, operation, right and result, is of a certain kind.
StepTest = Callable[[Value, Operation, Value, Value], bool]


@dataclass(frozen=True)
class Deck:
    """A deal is built from a solution: a step of the skill, and then a card at a time."""

    left: Sequence[Value]
    signs: str  # of the first step
    right: Sequence[Value]
    highest: int  # no result along that solution is further from zero
    rest: Sequence[Value] = ()
    size: int = 3
    later_signs: str = "+-"
    finest: int = 100  # nor has any a larger denominator
    # What Beat the Dealer's players take from, where `rest` would lead them away from the skill.
    draws: Sequence[Value] = ()


class Form(StrEnum):
    """How a problem is put."""

    SUM = auto()  # 7 × 8, or with a number missing, 7 × ? = 56
    COUNT = auto()  # how many dots there are
    MORE = auto()  # which of two cards is more
    LINE = auto()  # which fraction a point on a line is


@dataclass(frozen=True, kw_only=True)
class Skill:
    """Its words are English, and marked for translation."""

    key: str  # stored with games and assignments, so it never changes
    name: str
    example: str
    grade: int
    standards: tuple[str, ...]
    needs: tuple[str, ...] = ()  # the skills that come before it
    # For the easy, medium and hard step: its facts in the order of teaching, if it has facts,
    facts: tuple[Sequence[Fact], ...] = ()
    # and the decks that a deal, or a problem that is not a fact, may come from.
    decks: tuple[Sequence[Deck], ...] = ()
    # The step that it practices. Every full solution of a Quad deal has one before its last.
    practices: StepTest = lambda *step: True
    # What its deals of Quad are like. A skill without one is only for the quick games.
    promise: str = ""
    arithmetic: Arithmetic = Arithmetic.ADD_SUBTRACT
    form: Form = Form.SUM
    signed: bool = False  # a step may go below zero
    brackets: bool = False  # played as one expression, which needs brackets
    decimal: bool = False
    one_denominator: bool = False
    mixed: bool = False

    @property
    def takes_focus(self) -> bool:
        """Whether its deals of Quad can be made to call for chosen facts."""
        return bool(self.facts) and self.needs_more_than_sums

    @property
    def signs(self) -> tuple[Operation, ...]:
        return self.arithmetic.operations

    @property
    def needs_more_than_sums(self) -> bool:
        """If so, no set of a Quad deal's cards makes the target by + and − alone."""
        return self.arithmetic is not Arithmetic.ADD_SUBTRACT

    @cached_property
    def has_fractions(self) -> bool:
        """Whether any card is not whole, be it printed as a fraction or as a decimal."""
        return any(card.denominator > 1 for decks in self.decks for card in decks[0].left)

    @property
    def in_dots(self) -> bool:
        """Whether its cards have no numerals."""
        return self.grade == 0 and self.form is not Form.SUM

    @property
    def keys(self) -> str:
        """What its answers need beside digits. The space parts a mixed number."""
        in_parts = self.has_fractions or (self.form is not Form.SUM and not self.in_dots)
        return "−" * self.signed + ("." if self.decimal else "/ " * in_parts)

    def notation(self, cards: Iterable[Value]) -> Notation:
        """How a turn with these cards prints its numbers."""
        if self.one_denominator:
            return Notation(
                denominator=lcm(*(card.denominator for card in cards)), mixed=self.mixed
            )
        return Notation(decimal=True) if self.decimal else PLAIN

    def calls_on(self, steps: Sequence[Step], fact: Fact | None = None) -> bool:
        """Whether a play practices this skill, or else the focus `fact` that it was dealt for.

        Padding, such as × 1 or 5 − 5, practices nothing.
        """
        sums = set()
        for step in steps:
            numbers = step.left, step.operation, step.right
            if fact and Fact.of(*numbers) == fact:
                return True
            bracketed = step.left in sums or step.right in sums
            if self.is_practice(*numbers, step.result) and (bracketed or not self.brackets):
                return True
            if step.operation in (Operation.ADD, Operation.SUBTRACT):
                sums.add(step.result)
        return False

    def is_practice(self, left: Value, operation: Operation, right: Value, result: Value) -> bool:
        step = left, operation, right, result
        return self.practices(*step) and not is_padding(*step)


def is_padding(left: Value, operation: Operation, right: Value, result: Value) -> bool:
    """Whether a step only uses up cards: 5 − 5, 5 ÷ 5, + 0 or × 1."""
    if not (left and right and result):
        return True
    if operation is Operation.MULTIPLY:
        return left == 1 or right == 1
    return operation is Operation.DIVIDE and (right == 1 or result == 1)
