from datetime import UTC, datetime, timedelta

from classroom.reports import history
from classroom.reports.history import RECENT_GAMES
from games.tables.models import Answer, Turn
from tests.classroom.reports.making import (
    assign_preset,
    get,
    record_answers,
    record_totals,
    table_rows,
)
from tests.reading import words


def skills_of(teacher, student, **query):
    return get(teacher, "reports:student", student, **query).context["skills"]


def squares(grid):
    """By row and column."""
    return {
        (row, column): tuple(square)
        for row, found in grid.rows
        for column, square in zip(grid.numbers, found, strict=True)
        if square
    }


def test_a_grid_colors_only_facts_with_enough_tries(teacher, student, assignment):
    record_answers(
        assignment,
        student,
        *["7 + 8 = 15", "8 + 7 = 15", "8 + 7 = 16", "2 + 2 = 4", "2 + 2 = 5"],
        *["27 + 8 = 35", "-3 + 5 = 1", "1/2 + 1 = 3/2"],
        *["56 ÷ 8 = 7"] * 3,
        *["15 − 7 = 8", "4 − 9 = -5"],
    )
    adding, subtracting, dividing = skills_of(teacher, student).grids
    assert squares(adding) == {
        (7, 8): ("7+8", "67%", "band-2"),
        (8, 7): ("8+7", "67%", "band-2"),
        (2, 2): ("2+2", "1/2", "thin missed"),
    }
    assert (adding.beyond.right, adding.beyond.asked) == (2, 3)
    assert squares(subtracting) == {(8, 7): ("15−7", "1/1", "thin")}
    assert subtracting.beyond.asked == 1
    assert squares(dividing) == {(7, 8): ("56÷8", "100%", "band-5")}


def test_only_basic_facts_missed_twice_are_to_be_retaught(teacher, student, assignment):
    missed_twice = ["7 × 8 = 54", "8 × 7 = 49", *["25 + 1 = 27", "4 − 9 = 5", "2 + 2 = 5"] * 2]
    record_answers(assignment, student, *missed_twice, "6 + 6 = 13", *["2 + 2 = 4"] * 8)
    assert [str(shaky.fact) for shaky in skills_of(teacher, student).shaky_facts] == ["8 × 7"]


def test_second_tries_and_undone_steps_are_not_counted(teacher, student, assignment):
    record_answers(assignment, student, "3 + 3 = 7", "3 + 3 = 6", "3 + 3 = 6")
    Answer.objects.filter(number=2).update(attempt=2)
    Answer.objects.filter(number=3).update(undone=True)
    (grid,) = skills_of(teacher, student).grids
    assert squares(grid)[3, 3][1] == "0/1"


def test_old_misses_show_only_among_all_games(teacher, student, assignment):
    record_answers(assignment, student, "9 − 4 = 13 added_instead")
    for _game in range(RECENT_GAMES):
        record_totals(assignment, student, 10)
    assert skills_of(teacher, student).slips == []
    assert len(skills_of(teacher, student, games="all").slips) == 1


def test_a_child_s_slips_have_their_own_examples(teacher, student, classmate, assignment):
    record_answers(assignment, student, "4 − 9 = 5 subtracted_backwards")
    record_answers(assignment, classmate, "2 − 8 = 6 subtracted_backwards")
    page = words(get(teacher, "reports:student", student))
    assert "Subtracted in the wrong order 1 time 4 − 9 = 5 (it is −5)" in page
    assert "2 − 8" not in page


def test_an_operation_is_avoided_only_where_it_was_in_play(teacher, school_class, student):
    def play_turns(preset, count, operations):
        seat = record_totals(assign_preset(school_class, preset), student, 10)
        steps = [{"left": "1", "operation": o, "right": "1", "result": "1"} for o in operations]
        Turn.objects.bulk_create(
            Turn(seat=seat, number=n, cards=[], played=[], steps=steps) for n in range(count)
        )
        found = skills_of(teacher, student).avoided
        return {habit.name: (habit.avoiders[0].used, habit.avoiders[0].chances) for habit in found}

    assert play_turns("thirty-eight-competitive", 20, "-") == {}
    assert play_turns("quad-add-subtract", 20, "+-") == {}
    assert play_turns("quad-four-operations", 11, "+*") == {}
    assert play_turns("quad-four-operations", 20, "") == {}
    assert play_turns("quad-four-operations", 1, "/") == {"Division": (1, 12)}


def test_days_are_the_class_s_own_and_answers_are_pooled(
    teacher, school_class, student, assignment
):
    evening = datetime(2026, 3, 11, 3, tzinfo=UTC)  # Still March 10 in Chicago.
    record_totals(assignment, student, 1, 2, 50, active_at=evening)
    record_totals(assignment, student, 8, 8, 100, active_at=evening)
    record_totals(assignment, student, 3, 4, active_at=evening + timedelta(days=2))

    page = get(teacher, "reports:skills", school_class)
    assert table_rows(page) == [
        ["Day", "Answers", "Accuracy", "Best play"],
        ["Mar 10", "10", "90%", "75%"],
        ["Mar 12", "4", "75%", ""],
    ]
    chart = page.context["skills"].trend.chart
    left, _middle, right = sorted(tick.position for tick in chart.x_ticks)
    three_quarters = {tick.label: tick.position for tick in chart.y_ticks}["75%"]
    accuracy, best_play = chart.lines
    assert accuracy.points[-1] == (right, three_quarters)
    assert best_play.points == [(left, three_quarters)]

    record_totals(assignment, student, 4, 4, active_at=evening + timedelta(days=30))
    rows = table_rows(get(teacher, "reports:skills", school_class))
    assert [row[:2] for row in rows] == [["Week of", "Answers"], ["Mar 9", "14"], ["Apr 6", "4"]]


def test_the_database_picks_the_same_recent_games(student, classmate, assignment):
    began = datetime(2026, 3, 2, tzinfo=UTC)
    for number in range(2 * RECENT_GAMES):
        at = began + timedelta(days=number * 7 % 9)  # Out of order, and some at the same time.
        record_totals(assignment, student, 0, asked=number % 4, active_at=at)
    record_totals(assignment, student, 5, set_aside=True)
    record_totals(assignment, classmate, 0, asked=0, best_play=50, active_at=began)

    found = history.recent_games_of([student, classmate])

    assert len(found) == RECENT_GAMES + 1
    assert found == history.recent(history.games_of([student, classmate]))
