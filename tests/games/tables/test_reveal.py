from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from games.engine.beat_the_dealer.view import Showing
from games.tables.reveal import reveal_line

NUMBERS = st.fractions(min_value=-5000, max_value=5000, max_denominator=7)


@given(st.lists(NUMBERS, min_size=1, max_size=6), st.integers(1, 26))
def test_the_reveal_puts_everyone_in_order_around_the_target(results, target):
    showings = [
        Showing(0, (), (), made, abs(made - target), False, False) for made in sorted(results)
    ]

    line = reveal_line(showings, target)

    places = [place for place, _left, _showing in line.markers]
    assert places == sorted(places)
    assert all(50 <= place <= 750 for place in places)
    assert (400, Fraction(target)) in line.ticks
