"""A simulated child: the computer's choice of play, written out in steps, with a child's slips."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, cast

from classroom.people.models import Student
from games.engine.arithmetic import Arithmetic, Operation, Step, Value, calculate
from games.engine.game import Strength
from games.engine.moves import AskHint, GiveAnswer, Move, TypeCalculation
from games.engine.typed import Expression, Join, read_calculation, write_expression
from games.tables.models import GameSession

# How much likelier a slip is than in adding.
_DIFFICULTY = {Operation.ADD: 1, Operation.SUBTRACT: 2, Operation.MULTIPLY: 3, Operation.DIVIDE: 3}


@dataclass(frozen=True)
class SampleChild:
    student: Student
    # From 0, who struggles, to 1, who is fluent.
    ability: float
    rng: Random

    def moves(self, table: GameSession, seat: int, gained: float) -> Iterator[Move]:
        """The child's next few moves. `gained` is what practice has added to their ability."""
        ability = min(1.0, self.ability + gained)
        view = table.engine.view(table.position, seat)
        strength = Strength.HARD if self.rng.random() < ability**2 else Strength.EASY
        move = table.engine.computer_move(view, strength, self.rng)
        match move:
            case GiveAnswer():
                asked = view.question
                step = Step(asked.left, asked.operation, asked.right, Fraction(move.answer))
                if (wrong := self._slip(step, ability)) is not None:
                    yield GiveAnswer(str(wrong))
                yield move
            case TypeCalculation() if not view.workspace.steps:
                if self._wants_hint(view, ability):
                    yield AskHint()
                yield from self._work_out(
                    move, ability, {piece.value for piece in view.workspace.pieces}
                )
            case _:
                yield move

    def _wants_hint(self, view: Any, ability: float) -> bool:
        return bool(view.workspace.can_hint) and self.rng.random() < (1 - ability) / 3

    def _work_out(self, move: TypeCalculation, ability: float, cards: Set[Value]) -> Iterator[Move]:
        """Type the steps. A slip ends one try, and the next goes on from that step."""
        lines: list[str] = []
        for step in _steps(_with_cards(read_calculation(move.text).claims[0].expression, cards)):
            question = write_expression(Join(step.left, step.operation, step.right))
            if (wrong := self._slip(step, ability)) is not None:
                yield TypeCalculation("; ".join([*lines, f"{question} = {wrong}"]))
                lines = []
            lines.append(f"{question} = {step.result}")
        yield TypeCalculation("; ".join(lines)) if lines else move

    def _slip(self, step: Step, ability: float) -> Fraction | None:
        chance = (0.015 + 0.35 * (1 - ability) ** 2) * _DIFFICULTY[step.operation]
        if max(abs(step.left), abs(step.right), abs(step.result)) > 10:
            chance *= 1.5
        if self.rng.random() >= chance:
            return None
        likely = [step.result + 1, step.result - 1]
        if step.result.denominator > 1:
            part = Fraction(1, step.result.denominator)
            likely = [step.result + part, step.result - part, step.result / 2]
        elif step.operation is Operation.SUBTRACT:
            likely += [step.left + step.right, step.right - step.left]
        elif step.operation is Operation.MULTIPLY:
            likely = [step.result + step.left, step.result - step.right, step.result + 1]
        elif step.result > 12:
            likely.append(step.result - 10)
        return self.rng.choice([answer for answer in likely if answer != step.result])


def _with_cards(expression: Expression, cards: Set[Value]) -> Expression:
    """A fraction card reads as a division, which is no step of the child's."""
    if not isinstance(expression, Join):
        return expression
    left, right = _with_cards(expression.left, cards), _with_cards(expression.right, cards)
    divides = expression.operation is Operation.DIVIDE
    if divides and isinstance(left, Fraction) and isinstance(right, Fraction):
        value = left / right
        if left.denominator == right.denominator == 1 < value.denominator and value in cards:
            return value
    return Join(left, expression.operation, right)


def _steps(expression: Expression) -> list[Step]:
    if not isinstance(expression, Join):
        return []
    before, after = _steps(expression.left), _steps(expression.right)
    left = before[-1].result if before else cast(Fraction, expression.left)
    right = after[-1].result if after else cast(Fraction, expression.right)
    result = calculate(left, expression.operation, right, Arithmetic.FRACTIONS)
    return [*before, *after, Step(left, expression.operation, right, result)]
