from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import typed
from games.engine.arithmetic import Operation
from games.engine.refusals import Reason, Refusal
from games.engine.typed import (
    Claim,
    Join,
    read_calculation,
    read_number,
    value_of,
    write_expression,
    write_number,
)


def printed(text):
    return "; ".join(
        write_expression(claim.expression)
        + ("" if claim.result is None else f" = {write_number(claim.result)}")
        for claim in read_calculation(text).claims
    )


def refusal(read, text):
    with pytest.raises(Refusal) as caught:
        read(text)
    return caught.value.reason, caught.value.params


@pytest.mark.parametrize(
    ("number", "texts"),
    [
        ("12", ["12", " 12\n", "１２", "١٢", "+12", "012", "12.", "12.0", "=12", "q"]),
        ("-4", ["-4", "−4", "–4", "－４", "- 4", "(−4)"]),
        ("7/2", ["7/2", "7 / 2", "3 1/2", "3.5", "3,5", "3½", "3 ½", "７／２", "14/4"]),
        ("-7/2", ["-7/2", "7/-2", "-3 1/2", "−3½", "-3.5"]),
        ("1/8", [".125", "0,125", "⅛"]),
        ("2028", ["2,028"]),
        ("0", ["0", "-0"]),
    ],
)
def test_numbers(number, texts):
    assert {read_number(text) for text in texts} == {Fraction(number)}


@pytest.mark.parametrize(
    "text",
    ["six", "1e3", "1_0", "2²", "1 2", "1/0", "3 4/2", "7÷2", "3+4", "--4", "-", "nan", "9" * 65],
)
def test_not_numbers(text):
    assert refusal(read_number, text) == (Reason.NOT_A_NUMBER, {})


@pytest.mark.parametrize("result", ["12/2", "(12/2)", "-12/-2", "18/3", "12⁄2", "6 0/2", "10/2"])
def test_a_whole_number_cannot_be_answered_as_a_fraction(result):
    refused = (Reason.WHOLE_NUMBER_AS_FRACTION, {})
    assert refusal(read_number, result) == refused
    assert refusal(read_calculation, f"12÷2 = {result}") == refused
    assert refusal(read_calculation, f"12/2 = {result}; 6+1 = 7") == refused


def test_a_fraction_on_the_way_to_a_whole_result_is_allowed():
    assert printed("12÷2 = 12/2 = 6") == "12 ÷ 2 = 6"
    assert refusal(read_calculation, "12/2 = 12÷2")[0] is Reason.WHOLE_NUMBER_AS_FRACTION


@pytest.mark.parametrize(
    ("reading", "texts"),
    [
        ("3 × 4", ["3x4", "3 X 4", "3×4", "3*4", "3·4", "３＊４", "3(4)", "3x4="]),
        ("8 ÷ 2", ["8÷2", "8/2", "8:2"]),
        ("8 − 2", ["8-2", "8−2", "8 – 2"]),
        ("3 × (4 + 1)", ["3(4+1)", "3 [4+1]", "3*{4+1}", "３（４＋１）", "3((4+A))"]),
        ("(1 + 2) × (3 + 4) × 5", ["(1+2)(3+4)5"]),
        ("13 − 12 + 11 × 1", ["K-Q+JxA", "k-q+j(a)"]),
        ("10 − 4 = 6; 6 + 7 = 13", ["10-4=6; 6+7=13", "10-4=6,6+7=13", "10-4=6\r\n\r\n13=6+7;"]),
        ("10 − 4 = 6; 6 + 7 = 13", ["10-4=6 6+7=13", "10 - 4 = 6. 6 + 7 = 13."]),
        ("6 + 7 − 3 = 10", ["6+7-3\n=10", "6+7-3\n= 13-3\n= 10"]),
        ("3 − 7 = −4; 2 − 6 = −4", ["3-7=-4\n-4=2-6"]),
        ("10 − 4 = 6; 6 + 7", ["10-4=6; 6+7"]),
        ("3 − 7 = −4; (−4) + 9 = 5", ["3-7=-4; -4+9=5", "3-7=(-4); (-4)+9=5"]),
        ("9 − (−4)", ["9--4", "9-(-4)"]),
        ("6 ÷ 2 = 3", ["6/2=3", "3=6/2", "6/2==3", "6/2=3=3"]),
        ("7 ÷ 2 = 7/2", ["7/2=7/2", "7÷2=3 1/2", "7/2=3.5", "3½=7/2", "7/2=7÷2", "7÷2=7/2=3.5"]),
        ("7/2 × 4 = 14", ["3.5x4=14", "3 1/2 x 4=14", "3½×4=14"]),
        ("14 ÷ (7/2)", ["14÷3½"]),
        ("8", ["8", "(8)"]),
        ("8", ["=8"]),
        ("−(3 + 1)", ["-(3+1)"]),
        ("7 ÷ 2 = 7/2", ["7/2=3,5", "7/2=3+1/2", "7/2 = 3 and 1/2"]),
        ("8 = 8", ["8=8"]),
        ("6 + 2 = 9", ["6+2=9", "9=6+2"]),
        ("2 × (4 + 1) = 10", ["2(4+1)=2x5=10"]),
        ("6 + 7 − 3 − 2 = 8", ["6+7-3-2=13-5=8", "6+7-3-2=8=4+4"]),
    ],
)
def test_calculations(reading, texts):
    assert {printed(text) for text in texts} == {reading}
    assert not any(read_calculation(text).run_on for text in texts)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("10-4=6+7=13", "10 − 4 = 6; 6 + 7 = 13"),
        ("10-4=5+7=12", "10 − 4 = 5; 5 + 7 = 12"),
        ("10-4=6\n+7=13\n-3=10", "10 − 4 = 6; 6 + 7 = 13; 13 − 3 = 10"),
        ("10-4=6+7", "10 − 4 = 6; 6 + 7"),
        ("3-7=-4+9=5", "3 − 7 = −4; (−4) + 9 = 5"),
        ("6+6=12/2=6", "6 + 6 = 12; 12 ÷ 2 = 6"),
        ("6+6=12/2", "6 + 6 = 12; 12 ÷ 2"),
        ("6/2=3+5", "6 ÷ 2 = 3; 3 + 5"),
        ("7÷2=7/2*4=14", "7 ÷ 2 = 7/2; 7/2 × 4 = 14"),
        ("10-4=6x1=6", "10 − 4 = 6; 6 × 1 = 6"),
    ],
)
def test_run_ons_are_steps(text, reading):
    assert printed(text) == reading
    assert read_calculation(text).run_on


def test_precedence_and_exact_arithmetic():
    two, three, four = map(Fraction, (2, 3, 4))
    expression = Join(two, Operation.ADD, Join(three, Operation.MULTIPLY, four))
    assert read_calculation("2+3x4=14").claims == (Claim(expression, Fraction(14)),)
    values = {"2÷(7÷6−1)": 12, "8-3-2": 3, "8/4/2": 1, "6/2(1+2)": 9, "1/(2-2)+1": None}
    assert {
        text: value_of(read_calculation(text).claims[0].expression) for text in values
    } == values


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        (Reason.NOTHING_TYPED, ["", " \n", ";,"]),
        (Reason.UNMATCHED_BRACKET, ["(3+4", "3+4)", ")3(", "(3=3)"]),
        (Reason.UNREADABLE, ["3+", "*3", "3 4", "A2", "1K", "()", "=", "2**3"]),
        (Reason.UNREADABLE, ["6+2=8=9", "1.2.3"]),
        (Reason.RESULT_MISSING, ["10-4; 6+7=13"]),
    ],
)
def test_refusals(reason, texts):
    assert [refusal(read_calculation, text) for text in texts] == [(reason, {})] * len(texts)


@pytest.mark.parametrize(("text", "symbol"), [("2²", "²"), ("2^3", "^"), ("print(1)", "p")])
def test_an_unknown_symbol_is_named(text, symbol):
    assert refusal(read_calculation, text) == (Reason.UNKNOWN_SYMBOL, {"symbol": symbol})


@pytest.mark.parametrize(
    ("make", "reason", "limit"),
    [
        (lambda n: "1".ljust(n), Reason.TOO_LONG, typed.MAX_LENGTH),
        (lambda n: "(" * n + "1" + ")" * n, Reason.TOO_DEEP, typed.MAX_DEPTH),
        (lambda n: "1" + "x1" * n, Reason.TOO_MANY_OPERATIONS, typed.MAX_OPERATIONS),
    ],
)
def test_limits(make, reason, limit):
    assert value_of(read_calculation(make(limit)).claims[0].expression) == 1
    assert refusal(read_calculation, make(limit + 1)) == (reason, {"limit": limit})


def test_a_whole_deck_fits_as_steps():
    steps = "; ".join(f"(−{13 * n}) − 13 = −{13 * n + 13}" for n in range(1, 54))
    assert len(read_calculation(steps).claims) == 53


def check_read_or_refused(text):
    with suppress(Refusal):
        assert isinstance(read_number(text), Fraction)
    with suppress(Refusal):
        *steps, _last = read_calculation(text).claims
        assert all(step.result is not None for step in steps)


@given(st.text())
def test_any_text_is_read_or_refused(text):
    check_read_or_refused(text)


def test_any_jumble_of_symbols_is_read_or_refused():
    rng = Random(1)
    pieces = [*"0123770K½⅟↉.,&→!;()+-x//÷=== ", "⁄", " 1/2", "7/2", "3+4"]
    for _ in range(5000):
        check_read_or_refused("".join(rng.choices(pieces, k=rng.randint(1, 9))))


def random_expression(rng, size, denominators):
    if size == 1:
        return Fraction(rng.randint(-13, 13), rng.choice(denominators))
    on_left = rng.randrange(1, size)
    left, right = (random_expression(rng, n, denominators) for n in (on_left, size - on_left))
    return Join(left, rng.choice(list(Operation)), right)


def test_what_is_written_reads_back():
    rng = Random(1)
    for _ in range(300):
        whole = random_expression(rng, rng.randint(1, 12), [1])
        assert read_calculation(write_expression(whole)).claims == (Claim(whole, None),)

        mixed = random_expression(rng, rng.randint(2, 6), [1, 2, 7])
        if (value := value_of(mixed)) is not None:
            assert read_number(write_number(value)) == value
            (claim,) = read_calculation(f"{write_expression(mixed)} = {write_number(value)}").claims
            assert value_of(claim.expression) == claim.result == value
