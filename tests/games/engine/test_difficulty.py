from fractions import Fraction
from itertools import islice, permutations

import pytest

from games.engine.arithmetic import Arithmetic
from games.engine.difficulty import Difficulty, difficulty_of, puzzles
from games.engine.registry import GAMES

SUMS, WHOLE, FRACTIONS = Arithmetic
EASY, MEDIUM, HARD = Difficulty


def can_make(numbers, target, signs, allowed):
    """By brute force, with every number on the way `allowed`. It shares no code with the engine."""
    if len(numbers) == 1:
        return numbers[0] == target
    for a, b, *rest in set(permutations(map(Fraction, numbers))):
        results = {"+": a + b, "-": a - b, "*": a * b, "/": a / b if b else -1}
        for result in {results[sign] for sign in signs} if rest == sorted(rest) else ():
            if (
                result >= 0
                and allowed(result)
                and can_make([result, *rest], target, signs, allowed)
            ):
                return True
    return False


def some(arithmetic, difficulty, game="quad", count=2, seed="a seed"):
    return list(islice(puzzles(game, arithmetic, difficulty, seed), count))


@pytest.mark.parametrize(
    ("difficulty", "enough", "too_little"), [(EASY, 10, 0), (MEDIUM, 20, 10), (HARD, 99, 20)]
)
def test_adding_and_subtracting_goes_by_the_largest_number(difficulty, enough, too_little):
    def within(limit, puzzle):
        return max(puzzle.cards) <= limit and can_make(
            puzzle.cards, puzzle.target, "+-", lambda number: number <= limit
        )

    for puzzle in some(SUMS, difficulty, count=5):
        assert within(enough, puzzle)
        assert not within(too_little, puzzle)


@pytest.mark.parametrize(
    ("difficulty", "enough", "too_coarse"), [(EASY, 2, 1), (MEDIUM, 4, 2), (HARD, 999, 4)]
)
def test_fractions_go_by_the_finest_part(difficulty, enough, too_coarse):
    def in_parts(finest, puzzle):
        return can_make(
            puzzle.cards, puzzle.target, "+-*/", lambda number: number.denominator <= finest
        )

    (puzzle,) = some(FRACTIONS, difficulty, count=1)
    assert in_parts(enough, puzzle)
    assert not in_parts(too_coarse, puzzle)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_four_operations_are_needed_and_enough(difficulty):
    for puzzle in some(WHOLE, difficulty):
        assert can_make(puzzle.cards, puzzle.target, "+-*/", lambda n: n.denominator == 1)
        assert not can_make(puzzle.cards, puzzle.target, "+-", lambda n: True)


@pytest.mark.parametrize(
    ("cards", "target", "arithmetic", "expected"),
    [
        ((3, 6, 2, 7), 8, SUMS, EASY),
        ((3, 6, 2, 7), 9, SUMS, None),
        ((3, 6, 2, 7), 8, WHOLE, None),
        # 4 × 4 + 4 + 4, in any order, and nothing else.
        ((4, 4, 4, 4), 24, WHOLE, HARD),
        # 1 × 2 × 3 × 4, (1 + 2 + 3) × 4, (1 + 3) × (2 + 4) and 2 × 3 × 4 ÷ 1.
        ((1, 2, 3, 4), 24, WHOLE, MEDIUM),
        # 2 + 3 + 4, with the 1 multiplying or dividing any of its parts.
        ((1, 2, 3, 4), 9, WHOLE, EASY),
        ((3, 3, 8, 8), 24, WHOLE, None),
        ((3, 3, 8, 8), 24, FRACTIONS, MEDIUM),
        ((1, 5, 5, 5), 24, FRACTIONS, HARD),
        ((1, 2, 3, 4), 24, FRACTIONS, None),
    ],
)
def test_known_deals(cards, target, arithmetic, expected):
    assert difficulty_of(cards, target, arithmetic) is expected


def test_a_quad_deal_has_a_shorter_way_too():
    for puzzle in some(SUMS, MEDIUM, count=10):
        fewer = {
            tuple(sorted(each)) for size in (2, 3) for each in permutations(puzzle.cards, size)
        }
        assert any(can_make(cards, puzzle.target, "+-", lambda n: True) for cards in fewer)


@pytest.mark.parametrize("key", ["quad", "beat-the-dealer"])
def test_every_deal_can_be_played(key):
    game = GAMES[key]
    for puzzle in some(SUMS, HARD, game=key, count=5):
        state = game.start_from(puzzle.cards, puzzle.target, game.options_type())
        assert game.view(state, 0).target == puzzle.target


def test_the_seed_decides_the_deals():
    assert some(SUMS, EASY, seed="1") == some(SUMS, EASY, seed="1") != some(SUMS, EASY, seed="2")
