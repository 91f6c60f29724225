"""Looking into a SQLite site from outside."""

import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "cardinal.sqlite3", timeout=10)) as database, database:
        return database.execute(statement).fetchall()


def sql_in_backup(backup, statement):
    with zipfile.ZipFile(backup) as archive, TemporaryDirectory() as folder:
        Path(folder, "cardinal.sqlite3").write_bytes(archive.read("database.sqlite3"))
        return sql(Path(folder), statement)


def backups(folder, ending):
    return sorted(folder.glob(f"backups/*-{ending}"))


def assert_refused(result, words):
    assert result.returncode != 0
    assert words in result.stderr
    assert len(result.stderr.strip().splitlines()) == 1, result.stderr
