import statistics
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.activities.lab.dot_plot import Distribution, dot_plot
from classroom.activities.lab.templatetags.lab import share_of

COUNTS = st.dictionaries(st.integers(0, 90), st.integers(1, 10_000), max_size=12)


@settings(max_examples=40)
@given(st.lists(st.integers(0, 90), min_size=1, max_size=30))
def test_the_measures_are_the_textbook_s(totals):
    games, mean = Distribution("", Counter(totals)), statistics.mean(totals)
    assert games.mean == pytest.approx(mean)
    assert games.median == statistics.median(totals)
    deviation = statistics.mean(abs(total - mean) for total in totals)
    assert games.mean_absolute_deviation == pytest.approx(deviation)
    assert (games.exact, games.over) == (totals.count(38), sum(total > 38 for total in totals))


@settings(max_examples=40)
@given(st.lists(COUNTS, min_size=1, max_size=3), st.booleans())
def test_every_total_has_a_dot_inside_the_plot_on_its_side_of_the_line(counts, same_dots):
    plot = dot_plot([Distribution("", Counter(row)) for row in counts], same_dots=same_dots)
    for row in plot.rows:
        assert len({dot.x for dot in row.dots}) == len(row.distribution.counts)
        for x, y, radius, side in row.dots:
            assert radius <= x <= plot.width - radius
            assert radius - plot.above <= y <= -radius
            assert side == ("under" if x < plot.line_x else "over" if x > plot.line_x else "exact")


def test_a_dot_is_one_game_until_there_are_too_many():
    few = Distribution("", Counter({30: 3, 41: 2}))
    many = Distribution("", Counter({24: 700, 38: 1}))
    rows = dot_plot([few, many], same_dots=False).rows
    assert [(row.games_per_dot, len(row.dots)) for row in rows] == [(1, 5), (50, 15)]
    assert rows[1].dots[-1].radius < rows[1].dots[0].radius
    assert {row.games_per_dot for row in dot_plot([few, many], same_dots=True).rows} == {50}


@pytest.mark.parametrize(
    ("part", "share"), [(0, "0%"), (1, "<1%"), (6960, "70%"), (9996, ">99%"), (10_000, "100%")]
)
def test_nearly_always_is_not_rounded_to_always(part, share):
    assert share_of(part, 10_000) == share
