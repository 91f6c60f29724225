from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.arithmetic import Operation
from games.engine.beat_the_dealer.view import Showing
from games.engine.typed import read_calculation, read_number
from games.tables.pictures import Area, Array, picture_of
from games.tables.reveal import reveal_line

NUMBERS = st.fractions(min_value=-5000, max_value=5000, max_denominator=7)


def picture(text):
    step = read_calculation(text).claims[0].expression
    return picture_of(step.left, step.operation, step.right)


def test_a_number_line_hops_in_tens_and_then_ones():
    line = picture("31 - 13")

    assert [(hop.size, hop.landing) for hop in line.hops] == [
        ("−10", "21"),
        ("−1", "20"),
        ("−1", ""),
        ("−1", "?"),
    ]
    assert all(hop.end < hop.start for hop in line.hops)


@given(NUMBERS, st.sampled_from([Operation.ADD, Operation.SUBTRACT]), NUMBERS)
def test_the_hops_add_up_fit_the_line_and_keep_the_answer_back(left, operation, right):
    line = picture_of(left, operation, right)

    change = right if operation is Operation.ADD else -right
    assert sum(read_number(hop.size.lstrip("+")) for hop in line.hops) == change
    assert all(0 < hop.start < 600 and 0 < hop.end < 600 for hop in line.hops)
    assert left + change not in [read_number(h.landing) for h in line.hops[:-1] if h.landing]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 x 4", Array("3 × 4", 3, 4, dividing=False)),
        ("12 : 4", Array("12 ÷ 4", 3, 4, dividing=True)),
        ("24 x 3", Area("24 × 3", "24", "3", "?")),
        ("7 : 2", Area("7 ÷ 2", "?", "2", "7")),
    ],
)
def test_times_and_shares_are_rows_of_dots_where_they_can_be_counted(text, expected):
    assert picture(text) == expected


@given(st.lists(NUMBERS, min_size=1, max_size=6), st.integers(1, 26))
def test_the_reveal_puts_everyone_in_order_around_the_target(results, target):
    showings = [Showing(0, (), (), made, abs(made - target), False) for made in sorted(results)]

    line = reveal_line(showings, target)

    places = [place for place, _left, _showing in line.markers]
    assert places == sorted(places)
    assert all(50 <= place <= 750 for place in places)
    assert (400, Fraction(target)) in line.ticks
