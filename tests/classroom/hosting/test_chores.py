import os
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from classroom.hosting import chores

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite backs itself up.")


def leave(data_dir, *names):
    (data_dir / "backups").mkdir()
    for name in names:
        (data_dir / "backups" / name).touch()


def names(data_dir):
    return sorted(path.name for path in data_dir.glob("backups/*"))


@on_sqlite
def test_one_backup_a_day_pushes_out_the_oldest(data_dir, settings, transactional_db):
    settings.BACKUPS_KEPT = 2
    expired = ["2020-01-01T000000Z-damaged.sqlite3", "2020-01-02T000000Z-before-upgrade.zip"]
    leave(data_dir, *expired, "2020-01-03T000000Z-daily.zip", "0-mine.zip")
    chores.back_up()
    mine, older, today = names(data_dir)
    assert (mine, older) == ("0-mine.zip", "2020-01-03T000000Z-daily.zip")
    made = (data_dir / "backups" / today).stat().st_ino
    chores.back_up()
    assert names(data_dir) == [mine, older, today]
    assert (data_dir / "backups" / today).stat().st_ino == made


@on_sqlite
def test_a_backup_from_a_wrong_clock_does_not_put_off_the_next(data_dir, transactional_db):
    leave(data_dir, "2999-01-01T000000Z-daily.zip")
    chores.back_up()
    assert len(names(data_dir)) == 2


def test_keeping_none_turns_daily_backups_off(data_dir, settings):
    settings.BACKUPS_KEPT = 0
    chores.back_up()
    assert names(data_dir) == []


def test_tidying_removes_expired_sign_ins_and_abandoned_copies(data_dir, db):
    for key, hours in (("expired", -1), ("current", 1)):
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(hours=hours))
    for name in ("scratch-abandoned", "scratch-in-use"):
        (data_dir / name).mkdir()
    os.utime(data_dir / "scratch-abandoned", (0, 0))
    chores.tidy()
    assert [session.pk for session in Session.objects.all()] == ["current"]
    assert [path.name for path in data_dir.glob("scratch-*")] == ["scratch-in-use"]
