"""The class's own games, on the projector and as a file."""

import statistics

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classroom.activities.lab.class_games import finished_games
from classroom.people import enrollment
from games.tables import play
from tests.classroom.activities.lab.labs import make_lab, play_game, play_on, post, total_of
from tests.classroom.activities.live_class.classes import arrive
from tests.classroom.reports.making import csv_rows, get, table_rows
from tests.reading import words


@pytest.fixture
def lab(school_class):
    return make_lab(school_class, 2)


@pytest.fixture
def totals(lab, student, classmate):
    tables = [
        play_game(student, classmate, strategy="random", seed="1"),
        play_game(student, classmate, side="under", strategy="extreme", seed="2"),
        play_game(classmate, side="over", strategy="high", seed="3"),
        play_game(student, classmate, side="under", seed="4"),
    ]
    return [total_of(table) for table in tables]


def test_the_plot_is_split_and_narrowed_as_the_teacher_asks(school_class, teacher, totals):
    def shown(**setting):
        page = post(teacher, "lab:show", school_class, on_projector="", **setting)
        parts = [row.distribution for row in page.context["plot"].rows]
        return {part.name: sorted(part.counts.elements()) for part in parts}

    rivals, early, over, late = totals
    assert shown(split="") == {"All our games": sorted(totals)}
    assert shown(split="mode") == {"Rivals": [rivals], "Teams": sorted(totals[1:])}
    assert shown(split="side") == {
        "Rivals": [rivals],
        "Teams going Under": sorted([early, late]),
        "Teams going Over": [over],
    }
    assert shown(split="players")["With the computer"] == [over]
    assert shown(without_computer=True)["With the computer"] == []
    assert shown(split="time", only="under") == {"Early games": [early], "Later games": [late]}
    assert shown(split="nonsense") == {"Early games": [early], "Later games": [late]}


def test_the_plot_is_told_in_words_and_names_nobody(school_class, teacher, student, totals):
    projector = get(teacher, "lab:projector", school_class)
    for page in (projector, get(student, "lab:totals")):
        assert "4 games · 1 with the computer" in words(page)
        assert f"Median {statistics.median(totals):g}" in words(page)
        assert table_rows(page)[1:-2] == [
            [str(total), str(totals.count(total))] for total in sorted(set(totals))
        ]
    assert not {"Ada", "Ben"} & set(words(projector).split())


def test_the_file_has_a_row_for_each_game_and_no_names(school_class, teacher, student, totals):
    rows = csv_rows(get(teacher, "lab:class-download", school_class).content)
    results = ["Under" if t < 38 else "Over" if t > 38 else "Exactly 38" for t in totals]
    assert rows == [
        ["Game", "Mode", "Team’s side", "Played with", "Total", "Result"],
        ["1", "Rivals", "", "Classmate", str(totals[0]), results[0]],
        ["2", "Team", "Under", "Classmate", str(totals[1]), results[1]],
        ["3", "Team", "Over", "Computer", str(totals[2]), results[2]],
        ["4", "Team", "Under", "Classmate", str(totals[3]), results[3]],
    ]
    assert csv_rows(get(student, "lab:download").content) == rows


def test_only_this_lab_s_finished_games_count(lab, student, outsider):
    play_game(student, purpose="free")
    play_game(outsider)
    post(student, "lab:start", mode="competitive", computer="on")
    play.end_table(play_on(student.user.seats.latest("pk").table, until_round=10))
    assert finished_games(lab) == []


def test_a_stand_in_counts_as_the_computer(lab, school_class):
    children = arrive(school_class, 2)
    for child in children:
        post(child, "lab:start", mode="cooperative")
    table = play_on(children[0].user.seats.get().table, until_round=5)
    play.hand_over(table, 1, only_if_idle=False)
    play_on(table)
    assert [game.with_computer for game in finished_games(lab)] == [True]


def test_a_shared_game_outlasts_an_erased_child(lab, student, classmate):
    play_game(student, classmate, side="under")
    before = finished_games(lab)
    enrollment.erase_student(student)
    assert finished_games(lab) == before


def test_queries_do_not_grow_with_the_class(lab, school_class, teacher):
    lab.open_at(3)
    counts = []
    for size in (1, 2):
        for child in arrive(school_class, size):
            play_game(child)
        with CaptureQueriesContext(connection) as queries:
            page = get(teacher, "lab:teach", school_class)
        counts.append(sum("reports_" in q["sql"] or "tables_" in q["sql"] for q in queries))
    assert counts[0] == counts[1]
    assert [row[2] for row in table_rows(page)[1:]] == ["1", "1", "1"]
