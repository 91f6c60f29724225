from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.activities.live_class.pairing import History, Method, amend, plan_tables

CLASS = range(1, 25)
SCORES = History(scores={child: 4 * child for child in CLASS})


def everyone_in(plan):
    return sorted(child for table in plan for child in table)


@settings(max_examples=60)
@given(st.integers(0, 35), st.integers(2, 6), st.sampled_from(Method), st.integers().map(str))
def test_everyone_gets_one_seat_at_as_few_and_as_even_tables_as_possible(size, seats, method, seed):
    children = list(range(1, size + 1))
    plan = plan_tables(children, seats, method, SCORES, seed)
    sizes = [len(table) for table in plan]
    assert everyone_in(plan) == children
    assert len(plan) == ceil(size / seats)
    assert all(max(sizes) - 1 <= size <= seats for size in sizes)
    assert plan == plan_tables(reversed(children), seats, method, SCORES, seed)


@pytest.mark.parametrize("method", Method)
def test_another_seed_gives_another_plan(method):
    assert plan_tables(CLASS, 2, method, SCORES, "a") != plan_tables(CLASS, 2, method, SCORES, "b")


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_similar_scores_seats_neighbors_together(seats):
    plan = plan_tables(CLASS, seats, Method.SIMILAR, SCORES, "seed")
    assert {max(table) - min(table) for table in plan} == {seats - 1}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_mixed_scores_seats_one_child_from_each_band(seats):
    for table in plan_tables(CLASS, seats, Method.MIXED, SCORES, "seed"):
        assert sorted((child - 1) * seats // len(CLASS) for child in table) == list(range(seats))


@pytest.mark.parametrize("method", [Method.SIMILAR, Method.MIXED])
def test_the_order_of_tables_and_seats_gives_no_score_away(method):
    plans = [plan_tables(CLASS, 2, method, SCORES, str(seed)) for seed in range(40)]
    assert len({plan[0][0] for plan in plans}) > len(CLASS) / 2
    assert 10 < sum(plan[0][0] < plan[0][1] for plan in plans) < 30


def test_a_child_without_scores_is_taken_to_be_in_the_middle():
    history = History(scores={1: 10, 2: 20, 3: 50, 5: 80, 6: 90})
    plan = plan_tables(range(1, 7), 2, Method.SIMILAR, history, "seed")
    assert sorted(map(sorted, plan)) == [[1, 2], [3, 4], [5, 6]]


@pytest.mark.parametrize("method", Method)
def test_over_many_lessons_no_recent_partner_returns_and_the_computer_goes_round(method):
    children = range(1, 24)
    partners, had_computer, alone = {child: [] for child in children}, {}, []
    for lesson in range(1, 24):
        history = History(SCORES.scores, partners, had_computer)
        *pairs, (odd_one,) = plan_tables(children, 2, method, history, str(lesson))
        for one, other in pairs:
            # The partner before those may return, if nobody else is near enough in score.
            assert {other} not in partners[one][:2]
            partners[one] = [{other}, *partners[one][:2]]
            partners[other] = [{one}, *partners[other][:2]]
        had_computer[odd_one] = lesson
        alone.append(odd_one)
    assert sorted(alone) == list(children)


def test_where_a_repeat_cannot_be_avoided_the_oldest_partner_returns():
    history = History(partners={1: [{2}, {3}, {4}]})
    plan = plan_tables(range(1, 5), 2, Method.RANDOM, history, "seed")
    assert sorted(map(sorted, plan)) == [[1, 4], [2, 3]]


@pytest.mark.parametrize(
    ("children", "expected"),
    [
        ({1, 2, 3, 4, 5}, [[1, 2], [3, 4], [5]]),
        ({1, 2, 3, 4, 5, 6}, [[1, 2], [3, 4], [5, 6]]),
        ({1, 2, 3, 5}, [[1, 2], [3, 5]]),
        (set(), []),
    ],
)
def test_amending_disturbs_only_the_tables_that_it_must(children, expected):
    plan = amend([[1, 2], [3, 4], [5], []], children, 2, Method.RANDOM, History(), "seed")
    assert sorted(map(sorted, plan)) == expected
