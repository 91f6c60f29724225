"""Which strategy suits a problem."""

from fractions import Fraction

from msgspec.structs import replace

from ..answers import asked_in
from ..arithmetic import Operation
from ..expressions import Join, value_of
from ..notation import Notation
from ..skills import SKILLS, Form, Problem
from ..skills.problem import number_in
from . import fractions, products, sums
from .strategy import Idea, Knows, Part, Strategy, TenFrames, work


def strategy_for(problem: Problem, knows: Knows) -> Strategy:
    """Its last part is always there, even if that is only the problem again."""
    strategy = _strategy(problem, knows)
    # To think addition is no help with 7 + ? = 15.
    if [part.text for part in strategy.parts] == [problem.text]:
        strategy = _strategy(problem, lambda fact: False)
    return replace(strategy, parts=strategy.parts or (Part("", problem.answer),))


def strategy_for_step(
    left: Fraction, operation: Operation, right: Fraction, notation: Notation, knows: Knows
) -> Strategy | None:
    """None for numbers that no skill has, such as a negative fraction."""
    are_whole = left.denominator == right.denominator == 1
    are_decimal = notation.decimal and 100 % left.denominator == 100 % right.denominator == 0
    if operation in (Operation.ADD, Operation.SUBTRACT):
        change = right if operation is Operation.ADD else -right
        is_natural = min(left, right, left + change) >= 0
        if are_whole and is_natural and max(left, left + change) <= 20:
            if operation is Operation.SUBTRACT:
                return sums.subtract_within_20(int(left), int(right), knows)
            return sums.add_within_20(int(max(left, right)), int(min(left, right)), knows)
        if not (are_whole or are_decimal or notation.mixed):
            return fractions.in_like_parts(left, operation, right, notation) if is_natural else None
        if right < 0 < change:
            return sums.add_the_opposite(left, right, notation)
        if is_natural and change > left:
            left, change = change, left
        return sums.hop(left, change, notation) if change else None
    if min(left, right) < 0:
        return _signed(left, operation, right) if are_whole and left else None
    if are_whole and operation is Operation.MULTIPLY:
        return products.multiply(int(max(left, right)), int(min(left, right)), knows)
    if are_whole:
        return None if left % right else products.divide(int(left), int(right), knows)
    if are_decimal:
        return fractions.without_the_point(left, operation, right, notation)
    if operation is Operation.DIVIDE:
        return fractions.in_like_parts(left, operation, right, notation)
    return fractions.part_of(*sorted((left, right), key=lambda term: term.denominator == 1))


def _strategy(problem: Problem, knows: Knows) -> Strategy:
    match problem.form, problem.terms:
        case Form.COUNT, [count]:
            return Strategy(Idea.COUNT, (), TenFrames(int(count)))
        case Form.MORE, [one, other] if "/" in one:
            return fractions.compare(one, other)
        case Form.MORE, [one, other]:
            return Strategy(Idea.MATCH_UP, (), TenFrames(int(one), int(other), apart=True))
        case Form.LINE, [point]:
            return fractions.on_a_line(point)
        case _, [fraction, "=", blank]:
            return fractions.rename(fraction, int(blank.removeprefix("?/")))
        case _, [percent, _, amount] if percent.endswith("%"):
            return fractions.percent_of(number_in(percent), number_in(amount))
    if step := problem.as_step:
        # The bottoms as printed, since 2/8 and 6/8 could be quarters.
        bottoms = (int(term.partition("/")[2] or 1) for term in problem.terms)
        notation = SKILLS[problem.skill].notation(Fraction(1, bottom) for bottom in bottoms)
        strategy = strategy_for_step(step.left, step.operation, step.right, notation, knows)
        assert strategy, "every problem that is dealt has one"
        return strategy
    return _in_order(asked_in(problem))


def _signed(left: Fraction, operation: Operation, right: Fraction) -> Strategy:
    sizes = work(abs(left), operation, abs(right))
    idea = Idea.SAME_SIGNS if left * right > 0 else Idea.DIFFERENT_SIGNS
    return Strategy(idea, (sizes, work(left, operation, right)))


def _in_order(expression: object) -> Strategy:
    """For two steps, of which one must come first."""
    assert isinstance(expression, Join)
    inner = expression.left if isinstance(expression.left, Join) else expression.right
    assert isinstance(inner, Join)
    parts = []
    for step in (inner, expression):
        left, right = value_of(step.left), value_of(step.right)
        parts.append(work(left or 0, step.operation, right or 0))
    return Strategy(Idea.FIRST_THINGS_FIRST, tuple(parts))
