"""The teacher reads a miss in the form that the child gave it."""

import pytest

from games.engine.moves import TypeCalculation
from games.tables.replay import story
from tests import playing
from tests.classroom.reports.making import csv_rows, get


@pytest.mark.parametrize(
    ("typed", "exported"),
    [("3.4", "3.4"), ("3,4", "3.4"), ("6/8", "6⁄8"), ("3 1/4", "13⁄4"), ("4", "4")],
)
def test_a_miss_in_the_replay_and_the_export(typed, exported, teacher, school_class, student):
    seats = [playing.person(student)]
    table = playing.open_game("quad", seats, deal=([7, 2, 4], 14), arithmetic="fractions")
    playing.move(table, 0, TypeCalculation(f"7/2={typed}"))

    assert f"Missed: 7 ÷ 2 = {typed}." in story(table)[-1].text
    export = get(teacher, "reports:export", school_class, format="answers-csv")
    headings, row = csv_rows(export.content)
    assert row[headings.index("Answer given")] == exported
