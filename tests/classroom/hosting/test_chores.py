import shutil
import zipfile
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.utils import timezone

from classroom.hosting import chores, data_folder, health
from classroom.hosting.backups import archive, automatic
from games import live
from games.tables.models import GameSession, Topic
from tests.classroom.assignments.making import make_assignment, seat_together
from tests.servers import ROOT

FIRST_FORMAT = ROOT / "tests/system/saved_sites/1.0.0.zip"


def leave(data_dir, *names):
    """Good backups, as release 1.0.0 wrote them."""
    (data_dir / "backups").mkdir(exist_ok=True)
    return [shutil.copy(FIRST_FORMAT, data_dir / "backups" / name) for name in names]


def spoil_database(path):
    """Leave a whole zip around a damaged database."""
    with zipfile.ZipFile(path) as packed:
        members = {name: bytearray(packed.read(name)) for name in packed.namelist()}
    members["database.sqlite3"][40960:53248] = b"\xff" * 12288
    with zipfile.ZipFile(path, "w") as packed:
        for name, content in members.items():
            packed.writestr(name, bytes(content))


def names(data_dir):
    return sorted(path.name for path in data_dir.glob("backups/*"))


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


def test_six_backups_at_most_reach_back_two_weeks(data_dir, monkeypatch, transactional_db):
    chores.back_up()
    [backup] = data_dir.glob("backups/*")
    content = backup.read_bytes()
    backup.unlink()
    monkeypatch.setattr(zipfile.ZipFile, "testzip", lambda _zip: pytest.fail("It unpacked one."))
    first = datetime(2026, 9, 2, 3, tzinfo=UTC)

    class Clock(datetime):
        @classmethod
        def now(cls, zone):
            return today

    monkeypatch.setattr(automatic, "datetime", Clock)
    for day in range(60):
        today = first + timedelta(day)
        automatic.new_path("daily.zip").write_bytes(content)
        automatic.prune()
        ages = [(today.date() - date.fromisoformat(name[:10])).days for name in names(data_dir)]
        assert len(ages) <= 6
        assert ages[-3:] == [2, 1, 0][-day - 1 :]
        assert min(day, 14) <= ages[0] <= 20


def test_a_backup_is_not_begun_without_room(data_dir, monkeypatch, transactional_db):
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: SimpleNamespace(free=1000))
    with pytest.raises(CommandError, match=r"no room for a backup.* needs \d+ MB free"):
        chores.back_up()
    assert names(data_dir) == []


def test_a_backup_from_a_wrong_clock_does_not_put_off_the_next(data_dir, transactional_db):
    leave(data_dir, "2999-01-01T000000Z-daily.zip")
    chores.back_up()
    assert len(names(data_dir)) == 2


def test_a_wrong_clocks_backup_does_not_push_out_new_ones(data_dir, settings, transactional_db):
    settings.BACKUPS_KEPT = 1
    leave(data_dir, "2999-01-01T000000Z-daily.zip")
    chores.back_up()
    [kept] = names(data_dir)
    assert kept.startswith(f"{timezone.now():%Y}")


def test_bad_backups_do_not_push_out_a_good_one(data_dir, settings, transactional_db):
    settings.BACKUPS_KEPT = 2
    expired, good, damaged, cut = leave(
        data_dir, *(f"2020-01-0{day}T000000Z-daily.zip" for day in "1234")
    )
    spoil_database(damaged)
    cut.write_bytes(cut.read_bytes()[:5000])
    chores.back_up()
    assert good.exists()
    assert not expired.exists()


def test_tries_at_an_upgrade_do_not_push_out_other_backups(data_dir, settings, transactional_db):
    settings.BACKUPS_KEPT = 2
    tries = [f"2020-01-02T00000{second}Z-before-upgrade.zip" for second in "123"]
    kept = leave(data_dir, "2020-01-01T000000Z-daily.zip", *tries)
    chores.back_up()
    assert all(path.exists() for path in kept)


def test_todays_backup_is_made_again_if_it_goes_bad(data_dir, transactional_db):
    chores.back_up()
    [today] = data_dir.glob("backups/*")
    with today.open("r+b") as file:
        file.seek(today.stat().st_size // 2)
        file.write(bytes(50))
    assert not archive.is_good(today)
    chores.back_up()
    assert archive.is_good(data_dir / "backups" / names(data_dir)[-1])


def test_a_failure_is_on_record_until_a_backup_succeeds(data_dir, transactional_db):
    (data_dir / "backups").touch()
    with pytest.raises(CommandError):
        chores.back_up()
    assert "backups: File exists" in health.read().failure
    assert not health.read().damaged
    (data_dir / "backups").unlink()
    chores.back_up()
    assert not health.read().failure


def test_keeping_none_turns_daily_backups_off(data_dir, settings):
    settings.BACKUPS_KEPT = 0
    chores.back_up()
    assert names(data_dir) == []


def test_tidying_removes_expired_sign_ins_and_abandoned_copies(data_dir, db):
    for key, hours in (("expired", -1), ("current", 1)):
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(hours=hours))
    (data_dir / "scratch-abandoned").mkdir()
    leave(data_dir, "2020-01-01T000000Z-daily.zip.abc.partial")
    with data_folder.scratch() as in_use:
        chores.tidy()
        assert in_use.exists()
    chores.tidy()
    assert [session.pk for session in Session.objects.all()] == ["current"]
    assert not [*data_dir.glob("scratch-*"), *names(data_dir)]


def test_tidying_removes_the_topics_that_no_page_follows(data_dir, student):
    assignment = make_assignment(student.school_class)
    old, recent, unfinished = (seat_together(assignment, student) for _ in range(3))
    for table, days in ((old, 8), (recent, 1)):
        GameSession.objects.filter(pk=table.pk).update(
            status="finished", finished_at=timezone.now() - timedelta(days=days)
        )
    kept = {student.school_class.topic, student.school_class.activity_topic, "other:1"}
    kept |= {row.topic for table in (recent, unfinished) for row in (table, *table.seats.all())}
    gone = {old.topic, old.seats.first().topic, "table:999999", "class:999999", "activity:999999"}
    live.touch(*kept, *gone)
    chores.tidy()
    assert set(Topic.objects.values_list("name", flat=True)) == kept
