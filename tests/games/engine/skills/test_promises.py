"""Every skill in the table keeps its promise. A new skill states its own in `PROMISES`."""

from fractions import Fraction
from itertools import combinations_with_replacement, islice
from math import lcm

import pytest

from games.engine.arithmetic import Operation, Step
from games.engine.skills import BUILDING_SKILLS, SKILLS, STEPS, Practice, puzzles
from games.engine.solver import most_cards
from tests.games.engine.skills.search import calculations, sums_of_some, without_brackets

# Four cards have some thirty times as many calculations as three.
DEALS = {3: 20, 4: 3}


class Solved:
    def __init__(self, key, puzzle):
        self.puzzle, self.cards, self.target = puzzle, puzzle.cards, puzzle.target
        found = calculations(
            self.cards,
            [sign.value for sign in SKILLS[key].signs],
            negatives=key.startswith("signed"),
            remainders=key == "fraction-products",
        )
        self.solutions = [steps for result, steps in found if result == self.target]
        self.denominators = {card.denominator for card in self.cards} - {1}

    def stays_within(self, highest):
        return max(self.cards) <= highest and any(
            all(0 <= result <= highest for *_, result in steps) for steps in self.solutions
        )

    def always_has(self, test):
        return all(any(test(*step) for step in steps) for steps in self.solutions)

    def needs(self, test):
        """And before the last step, whose answer the target gives away."""
        early = all(any(test(*step) for step in steps[:-1]) for steps in self.solutions)
        return early and self.target not in sums_of_some(self.cards)


def factors(a, sign, b, result):
    pair = {"*": (a, b), "/": (b, result)}.get(sign, ())
    return sorted(pair) if all(2 <= factor <= 12 for factor in pair) else []


def tables(*numbers):
    return lambda deal: deal.needs(lambda *step: set(factors(*step)) & set(numbers))


def regroups(a, sign, b, _result):
    return a % 10 + b % 10 >= 10 if sign == "+" else a % 10 < b % 10


def printed(deal):
    return [deal.puzzle.notation.write(card) for card in deal.cards]


PROMISES = {
    "within-10": lambda deal: len(deal.cards) == 3 and deal.stays_within(10),
    "within-20": lambda deal: (
        deal.stays_within(20)
        and deal.always_has(lambda a, _, b, c: min(a, c) < 10 < max(a, c) or c > 20)
    ),
    "within-100": lambda deal: (
        sorted(deal.cards)[-2] > 10 and deal.stays_within(100) and deal.always_has(regroups)
    ),
    "times-2-5-10": tables(2, 5, 10),
    "times-3-4": tables(3, 4),
    "times-6-9": tables(6, 7, 8, 9),
    "division": lambda deal: deal.needs(lambda *step: step[1] == "/" and factors(*step)),
    "larger-products": lambda deal: deal.needs(
        lambda a, sign, b, c: sign in "*/" and max(a, c) > 100
    ),
    "like-fractions": lambda deal: len({text.split("/")[1] for text in printed(deal)}) == 1,
    "brackets": lambda deal: (
        deal.target not in without_brackets(deal.cards) | sums_of_some(deal.cards)
    ),
    "unlike-fractions": lambda deal: len(deal.denominators) > 1 and lcm(*deal.denominators) <= 24,
    "decimals": lambda deal: all(len(text.split(".")[1]) <= 2 for text in printed(deal)),
    "fraction-products": lambda deal: deal.needs(
        lambda a, sign, b, c: sign in "*/" and a.denominator * b.denominator > 1
    ),
    "signed-sums": lambda deal: min(deal.cards) < 0,
    "signed-products": lambda deal: deal.needs(
        lambda a, sign, b, c: sign in "*/" and min(a, b) < 0
    ),
}


def solved_deals(practice):
    dealt = list(islice(puzzles(practice, "promises"), max(DEALS.values())))
    for size, count in DEALS.items():
        for puzzle in [puzzle for puzzle in dealt if len(puzzle.cards) == size][:count]:
            yield Solved(practice.skill, puzzle)
    assert {len(puzzle.cards) for puzzle in dealt} <= set(DEALS)


def as_steps(solution):
    return [Step(Fraction(a), Operation(sign), Fraction(b), c) for a, sign, b, c in solution]


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("skill", BUILDING_SKILLS.values(), ids=BUILDING_SKILLS)
def test_every_deal_keeps_its_promise(skill, step):
    for deal in solved_deals(Practice(skill.key, step)):
        assert deal.solutions, deal.puzzle
        assert deal.target not in deal.cards
        assert PROMISES[skill.key](deal), deal.puzzle
        assert all(skill.calls_on(as_steps(steps)) for steps in deal.solutions), deal.puzzle
        is_before_last = (skill.calls_on(as_steps(steps[:-1])) for steps in deal.solutions)
        assert skill.brackets or all(is_before_last), "the target gives the last step away"
        assert list(map(Fraction, (t.replace("−", "-") for t in printed(deal)))) == list(deal.cards)
        best = most_cards(deal.cards, deal.target, skill.arithmetic)
        assert (best.cards, best.value) == (tuple(sorted(deal.cards)), deal.target)
        assert skill.signed or all(step.result >= 0 for step in best.steps)


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(
    "key", [key for key, skill in BUILDING_SKILLS.items() if skill.takes_focus]
)
def test_any_fact_but_two_twos_can_be_the_focus(key, step):
    for pair in list(combinations_with_replacement(range(2, 13), 2))[1:]:
        puzzle = next(puzzles(Practice(key, step, "{}x{}".format(*pair)), "focus"))
        assert (puzzle.fact.low, puzzle.fact.high) == pair
        if len(puzzle.cards) == 3 or pair in ((2, 3), (7, 8)):
            deal = Solved(key, puzzle)
            assert deal.solutions
            assert deal.needs(lambda *step, pair=pair: factors(*step) == list(pair)), puzzle


def test_focus_facts_take_turns():
    dealt = islice(puzzles(Practice("times-6-9", focus="7x8, 6x9, 3x4"), "seed"), 6)
    assert sorted(puzzle.fact.result for puzzle in dealt) == [12, 12, 54, 54, 56, 56]


@pytest.mark.parametrize("key", BUILDING_SKILLS)
def test_a_seed_gives_the_same_deals_and_a_game_has_no_repeats(key):
    first, again, other = (list(islice(puzzles(Practice(key), seed), 10)) for seed in "aab")
    assert first == again != other
    assert len({(puzzle.solution.cards, puzzle.target) for puzzle in first}) == 10


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("key", BUILDING_SKILLS)
def test_a_step_has_enough_different_deals(key, step):
    wanted, different = 60 if key == "within-10" else 150, set()
    for puzzle in islice(puzzles(Practice(key, step), "many"), 600):
        different.add((tuple(sorted(puzzle.cards)), puzzle.target))
        if len(different) == wanted:
            break
    assert len(different) == wanted
