"""What the commands refuse. tests/system shows them succeeding."""

import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from classroom.people.models import Class


@pytest.fixture
def backup(data_dir, transactional_db, tmp_path):
    call_command("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


def repack(backup, changes):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    path = backup.with_name("changed.zip")
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)
    return path


def altered_database(backup, statement):
    with zipfile.ZipFile(backup) as archive:
        path = backup.with_name("altered")
        path.write_bytes(archive.read("database.sqlite3"))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)
    return path.read_bytes()


def test_restore_checks_the_file_before_it_changes_anything(backup, school_class, data_dir):
    later = "INSERT INTO django_migrations VALUES (NULL, 'tables', '9999_later', '2040-01-01')"
    for changes, words in [
        ({"cardinal-backup.json": None}, "not a Cardinal backup"),
        ({"cardinal-backup.json": "[]"}, "damaged"),
        ({"cardinal-backup.json": '{"format": 2}'}, "newer release"),
        ({"secret-key": None}, "damaged"),
        ({"database.sqlite3": b""}, "damaged"),
        ({"database.sqlite3": b"not a database" * 100}, "damaged"),
        ({"database.sqlite3": altered_database(backup, later)}, "newer release"),
    ]:
        with pytest.raises(CommandError, match=words):
            call_command("restore", repack(backup, changes))

    whole = backup.read_bytes()
    middle = len(whole) // 2
    for content, words in [
        (whole[:middle], "cut short"),
        (whole[:middle] + bytes(50) + whole[middle + 50 :], "damaged"),
    ]:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=words):
            call_command("restore", backup)

    assert list(Class.objects.all()) == [school_class]
    assert not [path for path in data_dir.iterdir() if path.is_dir()]


def test_restore_refuses_to_run_under_another_key(backup, settings, monkeypatch):
    settings.SECRET_KEY = "another key"
    monkeypatch.setenv("CARDINAL_SECRET_KEY", settings.SECRET_KEY)
    with pytest.raises(CommandError, match="CARDINAL_SECRET_KEY"):
        call_command("restore", backup)


def test_restore_names_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match=r"missing\.zip: No such file"):
        call_command("restore", tmp_path / "missing.zip")


def test_backup_replaces_only_a_backup(backup, tmp_path):
    call_command("backup", backup)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(CommandError, match="not a backup"):
        call_command("backup", tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(("name", "words"), [(".", "is a folder"), ("no/site.zip", "no folder")])
def test_backup_needs_a_place_for_a_file(tmp_path, name, words):
    with pytest.raises(CommandError, match=words):
        call_command("backup", tmp_path / name)


@pytest.mark.parametrize("option", ["--port=70000", "--port=-1", "--workers=0", "--workers=999"])
def test_serve_names_a_bad_number(option):
    with pytest.raises(CommandError, match=option.partition("=")[0]):
        call_command("serve", option)


def test_serve_names_a_data_folder_that_it_cannot_use(settings, tmp_path, monkeypatch):
    monkeypatch.setenv("_CARDINAL_LAN_URLS", "")
    (tmp_path / "file").touch()
    settings.DATA_DIR = tmp_path / "file" / "data"
    with pytest.raises(CommandError, match="Set CARDINAL_DATA_DIR"):
        call_command("serve", "--port=0")
