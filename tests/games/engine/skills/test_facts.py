from fractions import Fraction

import pytest

from games.engine.arithmetic import Operation, Step
from games.engine.cards import card, codes_for
from games.engine.notation import PLAIN, Notation
from games.engine.skills import SKILLS, Fact, Practice, read_focus, write_focus


def fact(text):
    left, sign, right = text.split()
    return Fact.of(Fraction(left), Operation(sign), Fraction(right))


def test_a_family_is_one_fact():
    assert {str(fact(text)) for text in ("7 * 8", "8 * 7", "56 / 8", "56 / 7")} == {"7 × 8"}
    assert {str(fact(text)) for text in ("7 + 8", "8 + 7", "15 - 8")} == {"7 + 8"}
    assert {fact(text) for text in ("7 / 2", "7 / 0", "2 - 7", "1/2 * 4", "-2 * 3")} == {None}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("", ""),
        ("7x8", "7 × 8"),
        ("8 × 7; 56 ÷ 8, 54/9 3*12", "7 × 8, 56 ÷ 8, 54 ÷ 9, 3 × 12"),
        ("15 − 7, 0 + 4, 1x9", "15 − 8, 0 + 4, 1 × 9"),
        ("×2", ", ".join(f"2 × {other}" for other in range(2, 11))),
    ],
)
def test_a_focus_is_read_and_written_back(text, meant):
    assert write_focus(read_focus(text)) == meant
    assert read_focus(meant) == read_focus(text)


@pytest.mark.parametrize("text", ["× 6, 7, 8", "x6 x7 x8", "6, 7, 8", "÷ 6, 7, 8", "+ 6, 7, 8"])
def test_tables_stand_for_their_facts_up_to_ten(text):
    facts = read_focus(text)
    assert len(facts) == 24
    assert all({fact.low, fact.high} & {6, 7, 8} for fact in facts)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        (("algebra",), "no skill “algebra”"),
        (("division", 4), "1, 2 or 3"),
        (("decimals", 1, "7x8"), "go with a skill of facts"),
        (("division", 1, "seven"), "neither a table"),
        (("division", 1, "9" * 5000), "neither a table"),
        (("count",), "is for War and Salute"),
        *((("division", 1, text), "No deal of this game can") for text in ("7 + 8", "2x2", "x1")),
        *((("division", 1, text), "from 0 to 12") for text in ("13x2", "7/2", "7/0")),
    ],
)
def test_what_cannot_be_dealt_says_why(terms, message):
    with pytest.raises(ValueError, match=message):
        Practice(*terms).check_for_building()


@pytest.mark.parametrize(
    ("key", "play", "calls"),
    [
        ("times-6-9", "7 * 8 56, 56 - 6 50", True),
        ("times-6-9", "56 / 8 7", True),
        ("times-6-9", "7 + 8 15, 3 * 4 12", False),
        ("times-6-9", "7 * 1 7", False),
        ("times-6-9", "5 - 5 0, 0 * 7 0", False),
        ("division", "8 / 8 1", False),
        ("brackets", "5 + 1 6, 2 * 6 12", True),
        ("brackets", "2 * 5 10, 10 + 1 11", False),
        ("fraction-products", "1/2 * 1 1/2", False),
        ("within-10", "5 - 5 0", False),
        ("within-10", "", False),
    ],
)
def test_padding_and_other_steps_do_not_call_on_a_skill(key, play, calls):
    parts = [step.split() for step in play.split(", ") if step]
    steps = [
        Step(Fraction(a), Operation(sign), Fraction(b), Fraction(c)) for a, sign, b, c in parts
    ]
    assert SKILLS[key].calls_on(steps) is calls


@pytest.mark.parametrize(
    ("notation", "value", "text"),
    [
        (PLAIN, "7", "7"),
        (PLAIN, "12", "12"),
        (PLAIN, "-3", "−3"),
        (PLAIN, "6/8", "3/4"),
        (Notation(denominator=8), "3/4", "6/8"),
        (Notation(denominator=8), "1/3", "1/3"),
        (Notation(denominator=8), "1", "1"),
        (Notation(decimal=True), "1/20", "0.05"),
        (Notation(decimal=True), "-5/2", "−2.5"),
        (Notation(decimal=True), "1/3", "1/3"),
    ],
)
def test_a_card_knows_its_value_and_how_it_is_printed(notation, value, text):
    value = Fraction(value)
    assert notation.write(value) == text
    for code in codes_for(value, notation, signed=True):
        assert code.isalnum()
        assert (card(code).value, card(code).text, card(code).is_red) == (value, text, value < 0)
