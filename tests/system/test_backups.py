import json
import sqlite3
import threading
import zipfile
from contextlib import closing
from functools import partial

from django.core import serializers
from django.core.management import call_command

from classroom.hosting import data_folder
from classroom.people.models import Link
from tests.servers import Server, run_cardinal, wait_for
from tests.system.sites import assert_refused, backups, sql, sql_in_backup

COUNT = "SELECT revision FROM tables_topic"


def succeed(*arguments, **variables):
    result = run_cardinal(*arguments, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout


def back_up_the_test_database(path):
    data_folder.keep_key()
    call_command("backup", path)


def test_a_running_site_is_backed_up_and_later_restored(folder, tmp_path):
    backup = tmp_path / "site.zip"
    sql(folder, "INSERT INTO tables_topic VALUES ('moves', 1, 1)")
    finished = threading.Event()

    def keep_writing():
        while not finished.wait(0.005):
            sql(folder, "UPDATE tables_topic SET revision = revision + 1")

    with Server(folder, workers=1):
        writer = threading.Thread(target=keep_writing)
        writer.start()
        try:
            succeed(folder, "backup", backup)
        finally:
            finished.set()
            writer.join()
        assert_refused(run_cardinal(folder, "restore", backup), "The site is running")
        sql(folder, "UPDATE tables_topic SET revision = -1")

    output = succeed(folder, "restore", backup)
    assert sql(folder, COUNT)[0][0] > 1
    [replaced] = backups(folder, "before-restore.zip")
    assert str(replaced) in output

    elsewhere = tmp_path / "elsewhere"
    succeed(elsewhere, "restore", replaced)
    assert sql(elsewhere, COUNT) == [(-1,)]
    assert (elsewhere / "secret-key").read_text() == (folder / "secret-key").read_text()


def test_a_restore_revives_no_link(transactional_db, student, tmp_path):
    issue = partial(Link.objects.issue, Link.Kind.FAMILY, student=student)
    revoked, kept = issue(), issue()
    back_up_the_test_database(tmp_path / "before.zip")
    Link.objects.filter(pk=revoked.pk).end()
    back_up_the_test_database(tmp_path / "after.zip")
    site = tmp_path / "site"
    live = "SELECT id, is_paused FROM people_link WHERE ends_at > datetime('now', '+1 day')"

    succeed(site, "restore", tmp_path / "after.zip")
    assert sql(site, live) == [(kept.pk, True)]
    sql(site, "UPDATE people_link SET is_paused = false")
    succeed(site, "restore", tmp_path / "before.zip")
    assert sql(site, live) == [(kept.pk, False)]


def test_a_long_read_does_not_make_the_daily_backup_lock_the_site(folder):
    with closing(sqlite3.connect(folder / "cardinal.sqlite3")) as reader:
        reader.execute("BEGIN")
        reader.execute(COUNT)
        sql(folder, "INSERT INTO tables_topic VALUES ('moves', 1, 1)")
        with Server(folder, workers=1) as server:

            def is_backed_up():
                assert server.request("/healthz").status == 200
                return backups(folder, "daily.zip")

            wait_for(is_backed_up)


def test_a_damaged_database_is_kept_as_it_is_and_replaced(folder, tmp_path, transactional_db):
    back_up_the_test_database(tmp_path / "site.zip")
    (folder / "cardinal.sqlite3").write_bytes(b"damaged" * 1000)
    succeed(folder, "restore", tmp_path / "site.zip")
    assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
    [kept] = backups(folder, "damaged.sqlite3")
    assert kept.read_bytes() == b"damaged" * 1000


def leave_a_good_backup(folder):
    (folder / "backups").mkdir()
    back_up_the_test_database(folder / "backups/2020-01-01T000000Z-daily.zip")
    return folder / "backups/2020-01-01T000000Z-daily.zip"


def test_damage_fails_loudly_and_the_good_backup_is_kept(folder, transactional_db):
    good = leave_a_good_backup(folder)
    [(page,)] = sql(folder, "SELECT rootpage FROM sqlite_master WHERE name = 'tables_move'")
    with (folder / "cardinal.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)

    with Server(folder, workers=1, CARDINAL_BACKUPS_KEPT="1") as server:
        wait_for(lambda: "Could not back up. The database is damaged" in server.log)
        assert str(good) in server.log
        assert server.request("/healthz").status == 503
    before = good.read_bytes()
    assert_refused(run_cardinal(folder, "backup", good), "The database is damaged")
    assert backups(folder, "daily.zip") == [good]
    assert good.read_bytes() == before

    succeed(folder, "restore", good)
    assert not json.loads((folder / "health.json").read_text())["damaged"]
    assert backups(folder, "damaged.sqlite3")


def test_an_emptied_database_is_not_taken_for_a_new_school(folder, transactional_db):
    good = leave_a_good_backup(folder)
    good.with_name("2020-01-02T000000Z-daily.zip").write_bytes(b"cut short")
    (folder / "cardinal.sqlite3").write_bytes(b"")
    assert_refused(run_cardinal(folder, "serve", "--port", 0), f'cardinal restore "{good}"')
    assert sql(folder, "SELECT name FROM sqlite_master") == []


def test_nor_is_one_that_has_no_backup(folder):
    with Server(folder, workers=1, CARDINAL_BACKUPS_KEPT="0"):
        pass
    for file in folder.glob("cardinal.sqlite3*"):
        file.unlink()
    for command in (["serve", "--port", 0], ["migrate"]):
        assert_refused(run_cardinal(folder, *command), "To start a new school instead")
    assert sql(folder, "SELECT name FROM sqlite_master") == []


def test_a_missing_key_is_named_and_no_command_makes_another(folder, tmp_path):
    (folder / "secret-key").unlink()
    for command in (["backup", tmp_path / "site.zip"], ["serve", "--port", 0], ["migrate"]):
        assert_refused(run_cardinal(folder, *command), "secret-key, is missing")
    with zipfile.ZipFile(tmp_path / "site.zip", "w") as damaged:
        damaged.writestr("cardinal-backup.json", "")
    assert_refused(run_cardinal(folder, "restore", tmp_path / "site.zip"), "is damaged")
    assert not (folder / "secret-key").exists()


def test_a_key_lost_while_the_site_runs_is_still_in_its_next_backup(folder):
    with Server(folder, workers=1) as server:
        [daily] = wait_for(lambda: backups(folder, "daily.zip"))
        key = (folder / "secret-key").read_text().strip()
        (folder / "secret-key").unlink()
        daily.unlink()
        max(server.processes(), key=lambda process: process.nice()).kill()
        [daily] = wait_for(lambda: backups(folder, "daily.zip"))
    with zipfile.ZipFile(daily) as archive:
        assert archive.read("secret-key").decode() == key


def test_there_is_no_backup_of_a_site_that_does_not_exist(tmp_path):
    assert_refused(run_cardinal(tmp_path / "typo", "backup", tmp_path / "site.zip"), "no site")
    assert list(tmp_path.iterdir()) == []


def test_a_site_moves_to_postgresql_and_back(empty_postgresql, student, classmate, tmp_path):
    on_sqlite, on_postgresql = tmp_path / "sqlite", tmp_path / "postgresql"
    there = {"DATABASE_URL": empty_postgresql}
    people = [student, student.user, student.school_class, classmate]
    for each in people:
        each.refresh_from_db()
    back_up_the_test_database(tmp_path / "first.zip")
    succeed(on_sqlite, "restore", tmp_path / "first.zip")
    succeed(on_sqlite, "backup", tmp_path / "second.zip")
    succeed(on_postgresql, "restore", tmp_path / "second.zip", **there)

    arrived = json.loads(succeed(on_postgresql, "dumpdata", "people", **there))
    assert all(each in arrived for each in json.loads(serializers.serialize("json", people)))
    add = "from classroom.people.models import Class; print(Class.objects.create(name='New').pk)"
    new_key = succeed(on_postgresql, "shell", "--no-imports", "--command", add, **there)
    assert int(new_key) == student.school_class.pk + 1

    with Server(on_postgresql, workers=1, **there):
        [daily] = wait_for(lambda: backups(on_postgresql, "daily.zip"), 60)
        assert ("New",) in sql_in_backup(daily, "SELECT name FROM people_class")
        from_afar = run_cardinal(tmp_path / "afar", "restore", tmp_path / "second.zip", **there)
        assert_refused(from_afar, "The site is running")
    succeed(on_postgresql, "restore", tmp_path / "second.zip", **there)
    [replaced] = backups(on_postgresql, "before-restore.zip")
    assert ("New",) in sql_in_backup(replaced, "SELECT name FROM people_class")
