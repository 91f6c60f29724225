import shutil
from datetime import timedelta
from random import Random
from types import SimpleNamespace

from django.db import connection
from django.utils import timezone

from classroom.hosting import chores, shrinking
from classroom.hosting.sample.practice import practice_on
from classroom.hosting.sample.pupil import Pupil
from classroom.hosting.server import launch
from classroom.people.enrollment import erase_student
from classroom.people.models import Student
from games.tables.models import GameSession
from tests.system.games import restored
from tests.system.saved_site import FOLDER


def test_a_start_first_clears_what_a_killed_upgrade_left(data_dir, transactional_db):
    (data_dir / "scratch-killed").mkdir()
    launch.prepare()
    assert not list(data_dir.glob("scratch-*"))


def pages():
    with connection.cursor() as cursor:
        return cursor.execute("PRAGMA page_count").fetchone()[0]


def test_an_older_site_gives_back_what_it_packs_and_erases(
    data_dir, transactional_db, monkeypatch, caplog
):
    with restored(FOLDER / "855e036.zip", data_dir):
        with monkeypatch.context() as patch:
            patch.setattr(shutil, "disk_usage", lambda _folder: SimpleNamespace(free=1000))
            shrinking.allow()
        assert "cannot shrink until a start with more room" in caplog.text
        shrinking.allow()
        before = pages()
        child = Student.objects.get(given_name="Flo")
        days = [child.school_class.today + timedelta(day) for day in range(1, 7)]
        practice_on(child, Pupil("times-2-5-10", Random(1)), days)
        whole = pages()
        GameSession.objects.exclude(finished_at=None).update(
            finished_at=timezone.now() - timedelta(2)
        )
        chores.tidy()
        shrinking.free_disk_space()
        packed = pages()
        assert packed - before < (whole - before) / 4
        erase_student(child)
        chores.tidy()
        shrinking.free_disk_space()
        assert pages() < packed
