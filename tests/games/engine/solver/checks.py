"""What the solver is held against. None of it shares code or shortcuts with the solver."""

import ast
import json
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from pathlib import Path

from games.engine.arithmetic import Operation, calculate
from games.engine.refusals import Refusal

CASES = [
    json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()
]

OPERATIONS = {
    ast.Add: Operation.ADD,
    ast.Sub: Operation.SUBTRACT,
    ast.Mult: Operation.MULTIPLY,
    ast.Div: Operation.DIVIDE,
}


def every_result(cards, arithmetic):
    """All that the cards make together under the rules, negative steps included."""
    return _every_result(tuple(sorted(cards)), arithmetic)


@cache
def _every_result(cards, arithmetic):
    if len(cards) == 1:
        return {Fraction(cards[0])}
    results = set()
    for group in {g for size in range(1, len(cards)) for g in combinations(cards, size)}:
        rest = (Counter(cards) - Counter(group)).elements()
        for left, operation, right in product(
            every_result(group, arithmetic), arithmetic.operations, every_result(rest, arithmetic)
        ):
            with suppress(Refusal):
                results.add(calculate(left, operation, right, arithmetic))
    return results


def counts_that_make(cards, target, arithmetic):
    return {
        size
        for size in range(1, len(cards) + 1)
        for group in set(combinations(sorted(cards), size))
        if target in every_result(group, arithmetic)
    }


def read_expression(expression, arithmetic):
    """The value of an expression under the rules, and the cards in it."""
    cards = []

    def value_of(node):
        if isinstance(node, ast.Constant):
            cards.append(node.value)
            return Fraction(node.value)
        operation = OPERATIONS[type(node.op)]
        return calculate(value_of(node.left), operation, value_of(node.right), arithmetic)

    assert expression.isascii()
    return value_of(ast.parse(expression, mode="eval").body), sorted(cards)


def assert_playable(solution, table, arithmetic):
    """A child could tap out the steps or type the expression, and meet no negative number."""
    assert Counter(solution.cards) <= Counter(table)
    pieces = [Fraction(card) for card in solution.cards]
    for step in solution.steps:
        pieces.remove(step.left)
        pieces.remove(step.right)
        assert calculate(step.left, step.operation, step.right, arithmetic) == step.result >= 0
        pieces.append(step.result)
    assert pieces == [solution.value]
    assert read_expression(solution.expression, arithmetic) == (
        solution.value,
        sorted(solution.cards),
    )


def cases_of(game, arithmetic):
    cases = [case for case in CASES if (case["game"], case["arithmetic"]) == (game, arithmetic)]
    assert cases
    return cases
