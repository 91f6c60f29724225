import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from classroom.activities.live_class.joining import join
from classroom.assignments.standings import standing
from classroom.people.models import Student
from games.engine.moves import AskHint
from games.tables import play
from tests import playing
from tests.cast import client_for
from tests.classroom.activities.live_class.classes import arrive, go_idle, sign_in
from tests.classroom.assignments.making import make_assignment, seat_together


@pytest.fixture
def board(teacher, school_class):
    client, url = client_for(teacher), reverse("live_class:board", args=[school_class.pk])
    return lambda **query: client.get(url, query, headers={"HX-Request": "true"})


@pytest.fixture
def table(assignment, student, classmate):
    sign_in(student, classmate)
    return seat_together(assignment, student, classmate)


def row(response, student):
    html = re.search(f'<tr id="student-{student.pk}">(.*?)</tr>', response.text, re.S)[1]
    return [strip_tags(cell).strip() for cell in re.findall(r"<td.*?</td>", html, re.S)]


def needs(response):
    return [(need.student.given_name, *need.reasons) for need in response.context["room"].needs]


def test_finished_unfinished_and_never_started(board, school_class, assignment, student):
    finished, unfinished = arrive(school_class, 2)
    playing.play_out(seat_together(assignment, finished))
    seat_together(assignment, unfinished)
    score = standing(assignment, finished).score
    response = board()
    assert row(response, finished) == ["Signed in", "Done", "1/1", f"{score:.0f}"]
    assert row(response, unfinished) == ["At a table", "In progress", "0/1", ""]
    assert row(response, student) == ["Not signed in", "Not started", "0/1", ""]
    assert [count for _label, count in response.context["room"].progress] == [1, 1, 1]


def test_a_table_shows_how_far_along_each_seat_is(board, school_class, student):
    sign_in(student)
    table = seat_together(make_assignment(school_class, options={"rounds": 3}), student)
    playing.play_until(table, lambda table: table.seating[0].turn_count == 2)
    assertContains(board(), '<progress value="2" max="3"')
    assertContains(board(), f'href="{table.get_absolute_url()}"')


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"misses_in_a_row": 2, "hints": 2}, []),
        ({"misses_in_a_row": 3}, [("Ada", "3 misses in a row")]),
        ({"hints": 4, "own_turns": 1}, [("Ada", "4 hints in this game")]),
        ({"hints": 4, "own_turns": 4}, []),
        ({"misses_in_a_row": 3, "stand_in": True}, []),
        ({"left_at": timezone.now() - timedelta(minutes=1)}, [("Ada", "Left the table")]),
    ],
)
def test_who_needs_help_and_why(board, table, fields, expected):
    table.seats.filter(number=0).update(**fields)
    assert needs(board()) == expected


def test_only_a_child_whose_move_it_is_can_be_idle(board, school_class, table):
    playing.play_until(table, lambda table: not table.seating[0].awaited)
    go_idle(table)
    assert needs(board()) == [("Ben", "Idle for 5 minutes")]
    assertContains(board(), "Hand to a stand-in", count=1)
    school_class.paused = True
    school_class.save()
    assert needs(board()) == []


def test_those_who_cannot_play_come_first(board, school_class, table, classmate):
    (locked,) = arrive(school_class, 1)
    for _guess in range(5):
        locked.try_secret("wrong")
    table.seats.filter(number=0).update(misses_in_a_row=6)
    Student.objects.filter(pk=classmate.pk).sign_out()
    assert [name for name, *_reasons in needs(board())] == ["Child 02", "Ben", "Ada"]
    assertContains(board(), reverse("people:unlock", args=[locked.pk]))


def test_a_child_who_has_waited_long_for_a_partner_needs_help(board, assignment, student):
    sign_in(student)
    table = join(assignment, student)
    assert needs(board()) == []
    table.created_at -= timedelta(minutes=2)
    table.save()
    assert needs(board()) == [("Ada", "Still waiting for players")]
    assertContains(board(), reverse("tables:start", args=[table.pk]))


def test_games_left_for_another_day_are_not_in_the_room(board, assignment, student):
    sign_in(student)
    go_idle(seat_together(assignment, student), minutes=24 * 60)
    assert (board().context["room"].tables, needs(board())) == ([], [])
    assertContains(board(), "not at a table:</strong> Ada")


def test_a_child_with_two_games_is_at_the_later_one(board, school_class, assignment, student):
    sign_in(student)
    go_idle(seat_together(assignment, student))
    later = seat_together(make_assignment(school_class), student)
    assert (board().context["room"].tables, needs(board())) == ([later], [])


def test_only_a_table_of_something_else_is_labeled(board, school_class, assignment, table):
    assertNotContains(board(assignment=assignment.pk), '"eyebrow">Practice<')
    other = make_assignment(school_class, title="Homework")
    assertContains(board(assignment=other.pk), '"eyebrow">Practice<')


def test_a_stand_in_is_offered_only_while_somebody_else_plays(board, table):
    assertContains(board(), "Stand-in for", count=2)
    play.hand_over(table, 1, only_if_idle=False)
    assertNotContains(board(), "Stand-in for")


def test_the_board_follows_the_assignment_last_played_unless_told(
    board, school_class, table, outsider
):
    played = table.class_game.assignment
    other = make_assignment(school_class)
    assert board(assignment=other.pk).context["assignment"] == other
    for asked in "", "x", "9" * 30, make_assignment(outsider.school_class).pk:
        assert board(assignment=asked).context["assignment"] == played


def test_a_class_with_nothing_assigned_is_shown_the_way(teacher, school_class):
    page = client_for(teacher).get(reverse("live_class:board", args=[school_class.pk]))
    assertContains(page, reverse("assignments:create", args=[school_class.pk]))


def test_a_refresh_is_answered_only_after_news(board, table):
    since = board().context["feed"].revision
    assert board(since=since).status_code == 204
    playing.move(table, 0, playing.choose_move(table, 0))
    assert board(since=since).status_code == 204
    play.end_table(table)
    assert board(since=since).status_code == 200


@pytest.mark.parametrize(
    "before",
    [
        {"hints": 2},
        {"left_at": timezone.now()},
        {"active_at": timezone.now() - timedelta(minutes=5)},
    ],
    ids=["a third hint", "back at the table", "no longer idle"],
)
def test_a_move_that_changes_who_needs_help_is_news(board, table, before):
    table.seats.filter(number=0).update(**before)
    table.reload()
    since = board().context["feed"].revision
    playing.move(table, 0, AskHint())
    assert board(since=since).status_code == 200


def test_a_full_class_takes_no_more_queries_and_no_game_state(board, school_class, assignment):
    def queries_with(more):
        children = arrive(school_class, more)
        for pair in zip(children[::2], children[1::2], strict=True):
            go_idle(seat_together(assignment, *pair))
        with CaptureQueriesContext(connection) as queries:
            board(assignment=assignment.pk)
        return [query["sql"] for query in queries]

    few, many = queries_with(2), queries_with(28)
    assert len(few) == len(many) <= 16
    assert not any('"state"' in sql for sql in many)
