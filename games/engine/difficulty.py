"""Deals of a chosen difficulty, for number talks and worksheets.

A deal is four cards and a target that all four can make exactly. A way is a calculation that does
so with no negative step, and ways that differ only in order or grouping count as one.

Every deal calls for its arithmetic: the next simpler kind has no way. What makes it hard differs.

                   easy              medium              hard
    add-subtract   stays within 10   stays within 20     has to pass 20
    whole          six or more ways  two to five ways    just one way
    fractions      halves will do    thirds or quarters  has to use finer parts
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum, auto
from fractions import Fraction
from functools import lru_cache
from itertools import count, product
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from .arithmetic import Arithmetic, Step, Value, calculate
from .cards import card, deck, shuffled
from .expressions import Expression, Join, value_of
from .refusals import Refusal
from .registry import ONE_DEAL_GAMES
from .sameness import expression_key
from .solver import Solution, solution_using
from .solver.search import Search, splits

_CARDS = 4
_SIMPLER = {Arithmetic.WHOLE: Arithmetic.ADD_SUBTRACT, Arithmetic.FRACTIONS: Arithmetic.WHOLE}

_Steps = tuple[Step, ...]


class Difficulty(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


class Puzzle(Struct, frozen=True):
    cards: tuple[int, ...]
    target: int


def puzzles(
    game: str, arithmetic: Arithmetic, difficulty: Difficulty, seed: str
) -> Iterator[Puzzle]:
    """Deals from a real deck, without end. A seed always gives the same ones in the same order.

    Where more cards are better, two or three of them make the target too, so that everyone has a
    way in and "as many as you can" is worth asking.
    """
    # Easy deals keep to small cards, except that too few of those call for a fraction.
    small = difficulty is Difficulty.EASY and arithmetic is not Arithmetic.FRACTIONS
    needs_short_cut = game in ONE_DEAL_GAMES and ONE_DEAL_GAMES[game].counts_cards
    codes = deck(face_cards=not small, jokers=False)
    for number in count():
        values = [int(card(code).value) for code in shuffled(codes, seed, f"puzzle {number}")]
        cards, rest = tuple(values[:_CARDS]), values[_CARDS:]
        calling = _targets_calling_for(arithmetic, tuple(sorted(cards)))
        for target in _targets(rest):
            if (
                target in calling
                and target not in cards
                and difficulty_of(cards, target, arithmetic) is difficulty
                and (not needs_short_cut or _has_short_cut(cards, target, arithmetic))
            ):
                yield Puzzle(cards, target)
                break


def difficulty_of(cards: Sequence[int], target: int, arithmetic: Arithmetic) -> Difficulty | None:
    """None if the cards cannot all make the target, or do not call for this arithmetic."""
    cards = tuple(sorted(cards))
    if target not in _targets_calling_for(arithmetic, cards):
        return None
    expressions = _results(cards, arithmetic)[Fraction(target)]
    if arithmetic is Arithmetic.WHOLE:
        ways = len(set(map(expression_key, expressions)))
        return _graded(easy=ways >= 6, medium=ways >= 2)
    workings = [tuple(_in_steps(expression)) for expression in expressions]
    if arithmetic is Arithmetic.ADD_SUBTRACT:
        on_the_way = min(max(int(step.result) for step in steps) for steps in workings)
        largest = max(on_the_way, *cards)
        return _graded(easy=largest <= 10, medium=largest <= 20)
    finest = min(max(step.result.denominator for step in steps) for steps in workings)
    return _graded(easy=finest <= 2, medium=finest <= 4)


def gentlest(solution: Solution, arithmetic: Arithmetic) -> Solution:
    """The same cards and result, by a way that is no harder than `difficulty_of` promises."""
    if arithmetic is Arithmetic.WHOLE or len(solution.cards) != _CARDS:
        return solution

    def hardness(steps: _Steps) -> tuple[int, Fraction]:
        finest = max(step.result.denominator for step in steps)
        return finest, max(step.result for step in steps) * (arithmetic is Arithmetic.ADD_SUBTRACT)

    workings = _results(solution.cards, arithmetic).get(solution.value, [])
    # The solver's own way wins a tie, as it is the easiest to follow.
    ways = [solution.steps, *(tuple(_in_steps(working)) for working in workings)]
    return replace(solution, steps=min(ways, key=hardness))


def _graded(*, easy: bool, medium: bool) -> Difficulty:
    return Difficulty.EASY if easy else Difficulty.MEDIUM if medium else Difficulty.HARD


@lru_cache(maxsize=32)
def _targets_calling_for(arithmetic: Arithmetic, cards: tuple[int, ...]) -> frozenset[int]:
    values = Search(arithmetic).values(cards)
    if simpler := _SIMPLER.get(arithmetic):
        values = values - Search(simpler).values(cards)
    return frozenset(numerator for numerator, denominator in values if denominator == 1)


def _targets(values: Sequence[int]) -> Iterator[int]:
    """What these cards give when turned up singly or in pairs, each number once."""
    pairs = zip(values[::2], values[1::2], strict=True)
    yield from dict.fromkeys(target for one, other in pairs for target in (one, one + other))


def _has_short_cut(cards: Sequence[int], target: int, arithmetic: Arithmetic) -> bool:
    return any(solution_using(cards, target, arithmetic, size) for size in range(2, _CARDS))


@lru_cache(maxsize=32)
def _results(cards: tuple[Value, ...], arithmetic: Arithmetic) -> dict[Fraction, list[Expression]]:
    """Every calculation with all the cards, by its result. The solver stops at the easiest."""
    if len(cards) == 1:
        return {Fraction(cards[0]): [Fraction(cards[0])]}
    found: defaultdict[Fraction, list[Expression]] = defaultdict(list)
    for group, rest in (pair for size in range(1, len(cards)) for pair in splits(cards, size)):
        lefts, rights = _results(group, arithmetic), _results(rest, arithmetic)
        for (left, firsts), (right, seconds) in product(lefts.items(), rights.items()):
            for step in _steps(left, right, arithmetic):
                found[step.result] += [
                    Join(a, step.operation, b) for a, b in product(firsts, seconds)
                ]
    return dict(found)


def _in_steps(expression: Expression) -> Iterator[Step]:
    if isinstance(expression, Join):
        yield from _in_steps(expression.left)
        yield from _in_steps(expression.right)
        parts = expression.left, expression.right, expression
        left, right, result = (cast(Fraction, value_of(part)) for part in parts)
        yield Step(left, expression.operation, right, result)


def _steps(left: Fraction, right: Fraction, arithmetic: Arithmetic) -> Iterator[Step]:
    for operation in arithmetic.operations:
        with suppress(Refusal):
            if (result := calculate(left, operation, right, arithmetic)) >= 0:
                yield Step(left, operation, right, result)
