from datetime import UTC, datetime

import pytest

from classroom.assignments import opening
from classroom.people import enrollment
from classroom.people.models import Teacher
from classroom.reports.admin import site
from classroom.reports.admin.scoped import ScopedAdmin
from games.engine.moves import AskHint
from games.tables.models import Seat
from games.tables.replay import story
from tests.cast import client_for, make_class, make_student
from tests.classroom.assignments.making import make_assignment, record_game, seat_together
from tests.classroom.reports.making import csv_rows, get, record_answers, table_rows
from tests.playing import move, play_out, play_until
from tests.reading import mentions, words

GAMES = "/admin/reports/gamescore/"
ASSIGNMENTS = "/admin/reports/assignmentscores/"


@pytest.fixture
def admin(teacher):
    """Even the administrator reaches only their own classes."""
    Teacher.objects.filter(pk=teacher.pk).update(is_administrator=True)
    return client_for(teacher)


@pytest.fixture
def theirs(outsider):
    """A seat in the other teacher's class."""
    assignment = make_assignment(outsider.school_class, title="Private work")
    return record_answers(assignment, outsider, "1 + 1 = 2")


def names(client, **query):
    return [row[1] for row in table_rows(client.get(GAMES, query))[1:]]


def act(client, url, action, *rows, **fields):
    data = {"action": action, "index": 0, "_selected_action": [row.pk for row in rows], **fields}
    return client.post(url, data, follow=True)


def test_everything_but_teachers_is_scoped():
    unscoped = [
        model for model, admin in site._registry.items() if not isinstance(admin, ScopedAdmin)
    ]
    assert unscoped == [Teacher]


def test_a_game_s_row(admin, student, assignment):
    at = datetime(2026, 3, 11, 3, tzinfo=UTC)
    claims = ["1 + 1 = 2", "1 + 2 = 4"]
    record_answers(assignment, student, *claims, best_play=75, outcome="won", finished_at=at)
    assert table_rows(admin.get(GAMES))[1][1:] == [
        *("Ada Sample", "Room 1", "Practice", "Beat the Dealer"),
        *("63", "50%", "75%", "Won", "Mar 10, 2026, 10 p.m."),
    ]
    for column in range(1, 10):
        assert names(admin, o=column) == names(admin, o=-column) == ["Ada Sample"]


def test_search_and_filters(admin, teacher, student, assignment):
    at = datetime(2026, 4, 1, 3, tzinfo=UTC)  # March 31 in Chicago, and April 1 in Tokyo.
    tokyo = make_class(teacher, "Room 3", time_zone="Asia/Tokyo")
    quad = make_assignment(tokyo, title="Homework", game="quad", options={})
    record_game(assignment, student, 50, finished_at=at)
    record_game(quad, make_student(tokyo, "Yui"), 50, finished_at=at)
    record_game(quad, make_student(tokyo, "Now"), 50)

    assert names(admin, q="ada sam") == names(admin, game="beat-the-dealer") == ["Ada Sample"]
    assert names(admin, date="2026-03-31") == names(admin, date="2026-03") == ["Ada Sample"]
    assert names(admin, date="2026-04-01", game="quad") == ["Yui Sample"]
    assert names(admin, date="today") == names(admin, date="week") == ["Now Sample"]
    for query in ({"class": tokyo.pk}, {"assignment": quad.pk}, {"q": "homework"}):
        assert names(admin, **query) == ["Now Sample", "Yui Sample"]


@pytest.mark.parametrize("url", [GAMES, ASSIGNMENTS])
def test_nothing_of_another_class_shows(admin, student, assignment, theirs, url):
    record_game(assignment, student, 50)
    game = theirs.table.class_game
    for query in ({}, {"q": "e"}, {"class": game.school_class_id}, {"game": game.table.game}):
        page = admin.get(url, query).text
        assert not [word for word in ("Zed", "Room 2", "Private work") if mentions(page, word)]
    assert names(admin, assignment=game.assignment_id) == []
    assert names(admin, **{"class": game.school_class_id}) == []


def test_no_other_way_in(admin, theirs):
    for url in (f"{GAMES}{theirs.pk}/", f"{ASSIGNMENTS}{theirs.table.class_game.assignment_id}/"):
        for view in ("change/", "history/", "delete/"):
            assert admin.get(url + view).status_code == 404
    assert admin.get(f"/admin/r/1/{theirs.pk}/").status_code == 404
    for model, field in (("classgame", "assignment"), ("adjustment", "student")):
        query = {"app_label": "assignments", "model_name": model, "field_name": field}
        assert admin.get("/admin/autocomplete/", query).status_code == 403
    for url, lookup in [
        (GAMES, "table__seed__startswith"),
        (GAMES, "player__student__pictures__contains"),
        (GAMES, "_to_field"),
        (ASSIGNMENTS, "shuffle_seed__startswith"),
    ]:
        assert admin.get(url, {lookup: "a"}).status_code == 400


@pytest.mark.parametrize("url", [GAMES, ASSIGNMENTS])
def test_nonsense_in_the_address_breaks_nothing(admin, student, assignment, url):
    record_game(assignment, student, 50)
    for name in ("class", "game", "date", "q", "o", "p"):
        for value in ("", "\0", "9" * 30, "9999-12", "é " * 1000):
            assert admin.get(url, {name: value}, follow=True).status_code == 200, (name, value)
    assert admin.get(f"{url}{'9' * 30}/change/").status_code == 404


def test_scores_are_read_only(admin, student, assignment):
    seat = record_game(assignment, student, 50)
    for url in (f"{GAMES}{seat.pk}/", f"{ASSIGNMENTS}{assignment.pk}/"):
        assert admin.post(f"{url}change/", {"score": 1, "title": "x"}).status_code == 403
        assert admin.post(f"{url}delete/", {"post": "yes"}).status_code == 403
    assert admin.get(f"{GAMES}add/").status_code == 403
    act(admin, GAMES, "delete_selected", seat, post="yes")
    assert Seat.objects.get(pk=seat.pk).score == 50


def test_a_game_is_told_move_by_move(teacher, student, assignment):
    table = play_out(opening.start(assignment, student))
    page = get(teacher, "admin:reports_gamescore_change", table.seating[0])
    told = [row[1:] for row in table_rows(page)[1:]]
    assert told == [[line.seat.name, line.text] for line in story(table)]
    assert {name for name, _text in told} == {"Ada", "Zip"}
    assert table.seed not in page.text


def test_a_hint_stands_out_among_the_moves(teacher, student, assignment):
    table = opening.start(assignment, student)
    move(table, 0, AskHint())
    page = get(teacher, "admin:reports_gamescore_change", play_out(table).seating[0])
    assert page.text.count('<tr class="own noted">') == 1


def test_an_open_game_keeps_the_other_seats_cards(teacher, student, classmate, assignment):
    table = seat_together(assignment, student, classmate)
    play_until(table, lambda table: table.seating[0].turn_count)
    assert "Made" in words(get(teacher, "admin:reports_gamescore_change", table.seating[0]))
    assert "Made" not in words(get(teacher, "admin:reports_gamescore_change", table.seating[1]))


@pytest.mark.parametrize("kind", ["gradebook-csv", "canvas", "moodle", "answers-csv"])
def test_actions_give_the_class_page_s_files(admin, teacher, school_class, theirs, kind):
    assignment = make_assignment(school_class, games_required=2)
    record_answers(assignment, make_student(school_class, "Bo", sis_id="7"), "1 + 1 = 2")
    chosen = (assignment, theirs.table.class_game.assignment)
    file = act(admin, ASSIGNMENTS, kind.replace("-", "_"), *chosen, missing_as_zero="on")
    same = get(teacher, "reports:export", school_class, format=kind, missing_as_zero="on")
    assert csv_rows(file.content) == csv_rows(same.content)


def test_answers_of_chosen_games(admin, student, classmate, assignment, theirs):
    mine = record_answers(assignment, student, "1 + 1 = 2")
    record_answers(assignment, classmate, "1 + 1 = 2")
    rows = csv_rows(act(admin, GAMES, "answers_csv", mine, theirs).content)
    assert [row[0] for row in rows[1:]] == ["Ada Sample"]
    rows = csv_rows(act(admin, f"{GAMES}?date=today", "answers_csv", mine, select_across=1).content)
    assert [row[0] for row in rows[1:]] == ["Ada Sample", "Ben Sample"]


def test_an_action_says_what_stands_in_its_way(admin, teacher, school_class, student, assignment):
    make_student(school_class, "Bo", email="bo@school.example")
    assert "No school email: Ada Sample" in words(act(admin, ASSIGNMENTS, "moodle", assignment))
    second = make_assignment(make_class(teacher, "Room 3"))
    assert "of one class" in act(admin, ASSIGNMENTS, "canvas", assignment, second).text


def test_a_game_that_a_child_brought_is_of_this_year_until_they_move_up(
    admin, teacher, school_class, outsider
):
    record_game(make_assignment(outsider.school_class), outsider, 70)
    enrollment.move(outsider, school_class)
    assert names(admin) == [outsider.name]
    school_class.archive()
    enrollment.move(outsider, make_class(teacher, "Next year"))
    assert names(admin) == []
    assert names(admin, years="all") == [outsider.name]


def test_the_lists_leave_out_earlier_years_until_they_are_asked_for(admin, teacher, student):
    earlier = make_class(teacher, "Last year")
    assignment = make_assignment(earlier, title="Old work")
    old = record_game(assignment, make_student(earlier, "Former"), 80)
    earlier.archive()
    record_game(make_assignment(student.school_class), student, 90)
    assert names(admin) == [str(student)]
    assert len(names(admin, years="all")) == 2
    assert "?q=Former&amp;years=all" in admin.get(GAMES, {"q": "Former"}).text
    assert names(admin, **{"class": earlier.pk}) == ["Former Sample"]
    assert names(admin, assignment=assignment.pk) == ["Former Sample"]
    assert admin.get(f"{GAMES}{old.pk}/change/").status_code == 200
    assert "Old work" not in admin.get(ASSIGNMENTS).text
    assert "Old work" in admin.get(ASSIGNMENTS, {"years": "all"}).text
