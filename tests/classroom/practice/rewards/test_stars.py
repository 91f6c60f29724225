from datetime import date, timedelta

import pytest

from classroom.learning.models import Day
from classroom.practice.rewards.stars import earned_by

MONDAY = date(2026, 9, 7)


def stars(count, *, apart=1, is_done=True, **gain_a_day):
    days = [
        Day(
            date=MONDAY + timedelta(days=number * apart),
            minutes=10,
            is_done=is_done,
            **{name: 40 + gain * number for name, gain in gain_a_day.items()},
        )
        for number in range(count)
    ]
    return [each.stars for each in earned_by(days)]


def test_a_finished_day_earns_a_star_however_it_went():
    assert stars(6, right=-5, position=-1) == [1] * 6


@pytest.mark.parametrize("measure", ["position", "facts_fluent", "right"])
def test_a_little_growth_earns_as_much_as_a_lot(measure):
    assert stars(6, **{measure: 1}) == [1, 1, 2, 1, 1, 2]
    assert stars(6, position=9, facts_fluent=9, right=9) == [1, 1, 2, 1, 1, 2]


def test_days_away_cost_nothing():
    assert stars(9, apart=20, right=1) == stars(9, right=1)


def test_unfinished_days_earn_nothing_even_with_growth():
    assert stars(6, is_done=False, position=1) == []


def test_falling_back_and_climbing_again_is_not_growth():
    days = [Day(date=MONDAY, minutes=10, is_done=True, position=at) for at in (5, 3, 4, 5, 6)]
    assert [each.grew for each in earned_by(days)] == [False, False, False, False, True]
