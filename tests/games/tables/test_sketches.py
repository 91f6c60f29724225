"""The ways of thinking that the coach draws after a miss."""

import re
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from games.engine.answers import Feedback
from games.engine.arithmetic import Operation, Step
from games.engine.expressions import Join, value_of
from games.engine.moves import TakeStep
from games.engine.notation import PLAIN, Notation
from games.engine.skills import SKILLS, STEPS, Practice, puzzles
from games.engine.typed import read_calculation, read_number
from games.tables.sketches import Sketch, sketch_of
from games.tables.templatetags.table import one_expression, sketch_for
from tests.cast import client_for
from tests.playing import open_game, person, view_of
from tests.reading import words

from .posting import post_move

DECIMAL, EIGHTHS = Notation(decimal=True), Notation(denominator=8)


def sketch(text, notation=PLAIN):
    left, operation, right = text.split()
    return sketch_of(Join(Fraction(left), Operation(operation), Fraction(right)), notation)


@pytest.mark.parametrize(
    ("text", "kind", "advice"),
    [
        ("3 + 4", "ten-frames", "Start at 4. Count on 3."),
        ("5 + 8", "ten-frames", "Make ten: 8 + 2. Then add 3 more."),
        ("13 - 5", "ten-frames", "Take away 3 to get to ten. Then take away 2 more."),
        ("25 + 47", "number-line", "Start at 47. Hop in easy parts."),
        ("-3 + 5", "number-line", "Start at −3. Hop to zero, then go the rest of the way."),
        ("2 - -6", "number-line", "Taking away −6 is the same as adding 6."),
        ("7 * 8", "split-array", "Split it: 5 × 8 + 2 × 8."),
        ("-7 * -3", "split-array", "Split it: 5 × 3 + 2 × 3. Two negatives give a positive."),
        ("56 / 8", "split-array", "What times 8 is 56? Split it: 40 ÷ 8 + 16 ÷ 8."),
        ("6 * 24", "split-area", "Split it: 20 × 6 + 4 × 6."),
        ("1/2 + 1/3", "fraction-bars", "Make the parts one size: 3/6 + 2/6."),
        ("3/2 / 1/4", "fraction-bars", "Make the parts one size. Then it is 6 ÷ 1."),
        ("12 * 3/4", "fraction-bars", "Cut 12 into 4 equal parts. Take 3 of that size."),
    ],
)
def test_a_step_gets_the_way_of_thinking_that_suits_it(text, kind, advice):
    assert (sketch(text).kind, sketch(text).advice) == (kind, advice)


def test_a_sketch_writes_numbers_as_the_cards_do():
    def labels(drawn):
        return [text for _x, _y, text in drawn.labels]

    assert labels(sketch("3/4 - 1/4", EIGHTHS)) == ["6/8", "2/8"]
    assert labels(sketch("0.7 + 0.25", DECIMAL)) == ["+0.2", "0.7", "+0.05", "0.9", "?"]
    assert sketch("3/4 * 0", DECIMAL).question == "0.75 × 0"


def test_so_does_a_hint_of_one_expression():
    step = Step(Fraction(1, 4), Operation.ADD, Fraction(1, 2), Fraction(3, 4))
    assert one_expression([step], EIGHTHS) == "2/8 + 4/8 = 6/8"


def test_a_typed_line_of_fractions_starts_with_its_first_sum():
    missed = Feedback("1/2 + 1/3 − 1/6", Fraction(1), correct=False, attempt=1)
    assert sketch_for(missed).question == "1/2 + 1/3"


def test_a_product_comes_before_a_sum():
    missed = Feedback("2 + 3 × 4", Fraction(20), correct=False, attempt=1)
    assert sketch_for(missed).question == "3 × 4"


@given(st.integers(-9999, 9999), st.integers(-9999, 9999), st.sampled_from([1, 10, 100]))
def test_hops_land_where_they_say_and_keep_the_answer_back(start, change, parts):
    start, change = Fraction(start, parts), Fraction(change, parts)
    line = sketch_of(Join(start, Operation.ADD, change), DECIMAL)
    assume(getattr(line, "kind", "") == "number-line" and len(line.labels) > 3)

    *numbers, last = [text for _x, _y, text in line.labels]
    numbers = [read_number(text.lstrip("+")) for text in numbers]
    hops, places = numbers[::2], numbers[1::2]

    assert [*places[1:], start + change] == [a + b for a, b in zip(places, hops, strict=True)]
    assert last == "?"


@given(st.integers(3, 999), st.integers(1, 99), st.booleans())
def test_the_parts_of_a_split_make_the_whole(one, other, dividing):
    text = f"{one * other} / {other}" if dividing else f"{one} * {other}"

    parts = re.search(r"Split it: (.*)\.", sketch(text).advice)[1]

    assert value_of(read_calculation(parts).claims[0].expression) == (
        one if dividing else one * other
    )
    assert not re.search(r"\b0 ", parts)


@pytest.mark.parametrize("key", SKILLS)
def test_the_step_that_a_skill_practices_has_a_sketch(key):
    drawn = [
        sketch_of(Join(step.left, step.operation, step.right), puzzle.notation)
        for number in STEPS
        for puzzle in islice(puzzles(Practice(key, number), "seed"), 10)
        for step in puzzle.solution.steps
        if SKILLS[key].is_practice(step.left, step.operation, step.right, step.result)
    ]
    plain = {picture.question for picture in drawn if not isinstance(picture, Sketch)}
    assert drawn
    assert not plain


def test_in_a_skill_the_first_miss_brings_the_sketch(student):
    table = open_game("quad", [person(student)], deal=([8, 5, 2], 11), skill="within-20")
    eight, five, _two = view_of(table, 0).workspace.pieces

    page = post_move(client_for(student), table, TakeStep(eight.id, Operation.ADD, five.id, "12"))

    assert "Make ten: 8 + 2. Then add 3 more." in words(page)
    assert "ten-frames" in page.text
