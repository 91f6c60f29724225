"""Dealing to measure: draw a solution, and keep its cards if there is no way round the skill."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle, islice
from random import Random

from msgspec import Struct

from ..arithmetic import Operation, Step, Value, exact, magnitude
from ..notation import Notation
from ..solver import Solution
from .facts import Fact
from .practice import Practice
from .skill import Deck, Skill, is_padding
from .table import SKILLS
from .ways import Joined, made_by_sums, made_without, made_without_brackets, result_of

_MOST_DRAWS = 20_000  # a deck that needs anything like this many cannot keep its promise
_DEALS_REMEMBERED = 100_000  # so that a long run's memory stops growing
_TRIES_FOR_A_NEW_DEAL = 4
_MOST_OF_A_VALUE = 2
_OPERATIONS = {operation.value: operation for operation in Operation}


class Puzzle(Struct, frozen=True):
    """A deal of Quad that keeps its skill's promise."""

    cards: tuple[Value, ...]
    target: Value
    solution: Solution  # a full one, within the skill's bounds
    notation: Notation
    fact: Fact | None = None  # the focus that it was dealt for


def puzzles(practice: Practice, seed: str) -> Iterator[Puzzle]:
    """Deals without end. Focus facts take turns, and a deal seldom comes twice."""
    skill, rng = SKILLS[practice.skill], Random(seed)
    seen: set[tuple[tuple[Value, ...], Value]] = set()
    for fact in facts_in_turn(practice, rng):
        deck = rng.choice(skill.decks[practice.step - 1])
        if fact and fact.low == fact.high and deck.signs == "/":
            # 49 ÷ 7 only makes a card that is there already, so it takes a longer play to need it.
            deck = replace(deck, size=4, later_signs="+-*")
        dealer = Dealer(skill, deck, rng, fact)
        for puzzle in islice(dealer.puzzles(), _TRIES_FOR_A_NEW_DEAL):
            if (key := (puzzle.solution.cards, puzzle.target)) not in seen:
                break
        if len(seen) == _DEALS_REMEMBERED:
            seen.clear()
        seen.add(key)
        yield puzzle


def facts_in_turn(practice: Practice, rng: Random) -> Iterator[Fact | None]:
    facts = [fact.forwards for fact in practice.facts if fact.can_be_forced]
    return cycle(rng.sample(facts, len(facts)) or [None])


@dataclass(frozen=True)
class Dealer:
    skill: Skill
    deck: Deck
    rng: Random
    fact: Fact | None = None

    def puzzles(self) -> Iterator[Puzzle]:
        for cards, joined in self.plays(self.deck.size):
            target = exact(joined[-1][-1])
            if self._keeps_promise(cards, target):
                steps = tuple(map(as_step, joined))
                solution = Solution(tuple(sorted(cards)), steps, Fraction(target))
                self.rng.shuffle(cards)
                yield Puzzle(tuple(cards), target, solution, self.skill.notation(cards), self.fact)

    def plays(self, size: int) -> Iterator[tuple[list[Value], list[Joined]]]:
        """Cards, and steps that join them in order. Raises `ValueError` rather than run dry."""
        deck, choose = self.deck, self.rng.choice
        notation = self.skill.notation(deck.right if size == 2 else deck.rest)
        for _draw in range(_MOST_DRAWS):
            first = self._join(*self._opening())
            if not first or not (self.skill.brackets or self.is_wanted(*first)):
                continue
            cards, steps = [first[0], first[2]], [first]
            while len(cards) < size:
                card = choose(deck.rest)
                step = self._join(steps[-1][-1], _OPERATIONS[choose(deck.later_signs)], card)
                if not step or cards.count(card) == _MOST_OF_A_VALUE:
                    break
                cards.append(card)
                steps.append(step)
            # The cards alone must show a like denominator: 2/8 and 6/8 could be quarters.
            if len(cards) == size and self.skill.notation(cards) == notation:
                yield cards, steps
        raise ValueError(f"A deck of {self.skill.key} has no deal that keeps its promise.")

    def is_wanted(self, left: Value, operation: Operation, right: Value, result: Value) -> bool:
        if self.fact is None:
            return self.skill.is_practice(left, operation, right, result)
        return operation in self.deck.signs and Fact.of(left, operation, right) == self.fact

    def _opening(self) -> tuple[Value, Operation, Value]:
        deck, choose = self.deck, self.rng.choice
        operation = _OPERATIONS[choose(deck.signs)]
        if self.fact is None:
            return choose(deck.left), operation, choose(deck.right)
        left, right = self.rng.sample((self.fact.low, self.fact.high), 2)
        return self.fact.result if operation is Operation.DIVIDE else left, operation, right

    def _join(self, left: Value, operation: Operation, right: Value) -> Joined | None:
        result = result_of(self.skill, left, operation, right)
        if result is None or is_padding(left, operation, right, result):
            return None
        highest = self.deck.highest
        if self.fact and self.fact.result >= highest:
            highest += self.fact.result
        fits = magnitude(result) <= highest and result.denominator <= self.deck.finest
        return (left, operation, right, result) if fits else None

    def _keeps_promise(self, cards: Sequence[Value], target: Value) -> bool:
        skill = self.skill
        if target in cards or (skill.needs_more_than_sums and made_by_sums(cards, target)):
            return False
        if skill.brackets:
            return not made_without_brackets(cards, target)
        return not made_without(skill, self.is_wanted, cards, target)


def as_step(joined: Joined) -> Step:
    left, operation, right, result = joined
    return Step(Fraction(left), operation, Fraction(right), Fraction(result))
