"""Sites that earlier releases saved. `saved_site.py` makes them."""

from datetime import date
from itertools import product
from statistics import fmean

import pytest
from django.test import Client
from django.urls import reverse

from classroom.hosting import schema
from classroom.learning.mastery import SkillState
from classroom.learning.storing import record_of
from classroom.people.models import Class, Link, Student, Teacher
from classroom.reports.gradebook import class_gradebook
from games.engine.marks import Scoring
from games.tables import packing, play
from games.tables.models import GameSession, Move, Seat, Turn
from tests.cast import client_for
from tests.games.tables.telling import all_that_games_tell
from tests.system.games import assert_all_replay_and_finish, restored
from tests.system.saved_site import FOLDER

CLASS_PAGES = (
    "reports:class",
    "reports:standards",
    "reports:gradebook",
    "live_class:board",
    "lessons:index",
)


@pytest.mark.parametrize(
    ("release", "scoring"), [("1.0.0", Scoring.FIRST), ("855e036", Scoring.NEEDS_THE_MATH)]
)
def test_a_saved_site_opens_and_every_game_plays_on(release, scoring, transactional_db, tmp_path):
    with restored(FOLDER / f"{release}.zip", tmp_path / "data"):
        assert not schema.is_behind()
        tables = GameSession.objects.all()
        assert {table.status for table in tables} == set(GameSession.Status)
        assert {table.class_game.purpose for table in tables} >= {"assigned", "free", "lab", "talk"}

        owners = set(Turn.objects.values_list("player", "seat__player"))
        assert owners
        assert all(player == seated for player, seated in owners)

        for teacher in Teacher.objects.all():
            desk = client_for(teacher)
            for school_class, name in product(teacher.classes.all(), CLASS_PAGES):
                assert desk.get(reverse(name, args=[school_class.pk])).status_code == 200
        childs = {child.pk: client_for(child) for child in Student.objects.all()}
        for seat in Seat.objects.exclude(player=None):
            page = childs[seat.player_id].get(seat.table.get_absolute_url(), follow=True)
            assert page.status_code == 200

        scored = dict(Seat.objects.exclude(score=None).values_list("pk", "score"))
        for table in tables.filter(status=GameSession.Status.WAITING):
            play.start_now(table)
        assert_all_replay_and_finish()
        assert not Seat.objects.unfinished().exists()

        assert max(tables.values_list("scoring", flat=True)) == scoring
        seats = Seat.objects.exclude(score=None)
        assert scored.items() < dict(seats.values_list("pk", "score")).items()
        for seat in seats.filter(table__scoring=Scoring.FIRST):
            parts = [part for part in (seat.accuracy, seat.best_play) if part is not None]
            assert seat.score == pytest.approx(fmean(parts or [100]))

        told = all_that_games_tell()
        packing.pack(list(tables.values_list("pk", flat=True)))
        assert not Move.objects.exists()
        assert all_that_games_tell() == told


def test_an_upgrade_keeps_the_grades_that_were_right_and_mends_the_rest(transactional_db, tmp_path):
    """Three weeks of school at three days a week. What that release showed is on the right."""
    with restored(FOLDER / "855e036.zip", tmp_path / "data"):
        rows = {
            (room.name, row.student.given_name): row
            for room in Class.objects.filter(practice_plan__isnull=False)
            for row in class_gradebook(room).with_practice(room).rows
        }
    assert {key: (row.practice.done, row.practice.goal) for key, row in rows.items()} == {
        ("Owls", "Ann"): (9, 9),
        ("Owls", "Bo"): (7, 9),
        ("Owls", "Cy"): (4, 5),
        ("Owls", "Flo"): (0, 9),
        ("Wrens", "Di"): (3, 3),
        ("Wrens", "Gil"): (7, 9),
        ("Owls", "Di"): (5, 6),  # none, since she had moved
        ("Owls", "Ed"): (8, 9),  # 3 of 3, after a move and back
        ("Larks", "Hal"): (6, 6),  # 6 of 9, since Ivy tapped the button in a holiday
        ("Larks", "Ivy"): (0, 6),  # 0 of 9
        ("Last year", "Jo"): (4, 4),  # none, since she had moved up
        ("Last year", "Kit"): (0, 4),  # none
        ("Last year", "Lou"): (0, 4),  # none
    }
    first = {
        key: (row.cells[0].score, row.cells[0].state) for key, row in rows.items() if row.cells
    }
    assert first["Owls", "Ann"] == first["Owls", "Di"] == first["Wrens", "Di"] == ("100", "")
    assert first["Last year", "Jo"] == ("100", "")
    assert first["Owls", "Bo"] == first["Owls", "Ed"] == ("", "Not started · Overdue")
    assert first["Owls", "Cy"] == ("", "Not assigned")


def test_an_upgrade_keeps_links_but_for_a_leaver_s(transactional_db, tmp_path):
    with restored(FOLDER / "855e036.zip", tmp_path / "data"):
        Link.objects.update(is_paused=False)
        tokens = ("sample-family-link", "sample-leavers-link")
        assert [Client().get(f"/family/{token}/").status_code for token in tokens] == [200, 404]
        assert Link.objects.get(token="sample-substitute").day == date(2026, 11, 2)


def test_an_upgrade_keeps_each_childs_place_and_grade(transactional_db, tmp_path):
    with restored(FOLDER / "855e036.zip", tmp_path / "data"):
        placed = Student.objects.filter(practice_days__skill__gt="").distinct()
        assert placed
        for child in placed:
            record, last_day = record_of(child), child.practice_days.exclude(skill="").last()
            assert record.placement is None
            assert record.skills[last_day.skill].state is not SkillState.AHEAD
            assert record.facts
        assert not Class.objects.filter(practice_plan__isnull=False, grade=None).exists()
