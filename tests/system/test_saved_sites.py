"""Sites that earlier releases saved. `saved_site.py` makes them."""

from statistics import fmean

import pytest
from django.urls import reverse

from classroom.hosting import schema
from classroom.people.models import Student, Teacher
from games.engine.marks import Scoring
from games.tables import play
from games.tables.models import GameSession, Seat, Turn
from tests.cast import client_for
from tests.system.games import assert_all_replay_and_finish, restored
from tests.system.saved_site import FOLDER

CLASS_PAGES = ("reports:class", "reports:gradebook", "live_class:board", "lessons:index")


@pytest.mark.parametrize("release", ["1.0.0"])
def test_a_saved_site_opens_and_every_game_plays_on(release, transactional_db, tmp_path):
    with restored(FOLDER / f"{release}.zip", tmp_path / "data"):
        assert not schema.is_behind()
        tables = GameSession.objects.all()
        assert {table.status for table in tables} == set(GameSession.Status)
        assert {table.class_game.purpose for table in tables} >= {"assigned", "free", "lab", "talk"}

        owners = set(Turn.objects.values_list("player", "seat__player"))
        assert owners
        assert all(player == seated for player, seated in owners)

        teacher = Teacher.objects.get()
        teachers = client_for(teacher)
        for school_class in teacher.classes.all():
            for name in CLASS_PAGES:
                assert teachers.get(reverse(name, args=[school_class.pk])).status_code == 200
        childs = {child.pk: client_for(child) for child in Student.objects.all()}
        for seat in Seat.objects.exclude(player=None):
            page = childs[seat.player_id].get(seat.table.get_absolute_url(), follow=True)
            assert page.status_code == 200

        scored = dict(Seat.objects.exclude(score=None).values_list("pk", "score"))
        for table in tables.filter(status=GameSession.Status.WAITING):
            play.start_now(table)
        assert_all_replay_and_finish()
        assert not Seat.objects.unfinished().exists()

        assert set(tables.values_list("scoring", flat=True)) == {Scoring.FIRST}
        seats = Seat.objects.exclude(score=None)
        assert scored.items() < dict(seats.values_list("pk", "score")).items()
        for seat in seats:
            parts = [part for part in (seat.accuracy, seat.best_play) if part is not None]
            assert seat.score == pytest.approx(fmean(parts or [100]))
