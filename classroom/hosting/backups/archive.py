"""Writing and opening a backup file."""

import json
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from .. import data_folder, health
from . import postgresql

_FORMAT = 1
_MANIFEST = "cardinal-backup.json"
_KEY = "secret-key"
_DATABASE = "database.sqlite3"
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError)


def write(path: Path) -> None:
    """Save the site as it is at one instant, while it carries on.

    The file appears only if it would restore. A damaged database raises `sqlite3.DatabaseError`.
    """
    if shortage := data_folder.lack_of_room(copies=1.25):
        raise CommandError(f"There is no room for a backup. {shortage}")
    made = timezone.now()
    with data_folder.scratch() as scratch:
        database = scratch / _DATABASE
        if connection.vendor == "postgresql":
            postgresql.copy_to(database)
        else:
            connection.ensure_connection()
            with closing(sqlite3.connect(database)) as copy:
                connection.connection.backup(copy)
        if not _is_sound(database, "integrity_check"):
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
        manifest = {"format": _FORMAT, "made": made.isoformat(timespec="seconds"), "checked": True}
        with data_folder.writing(path) as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                archive.writestr(_MANIFEST, json.dumps(manifest))
                archive.writestr(_KEY, settings.SECRET_KEY)
                archive.write(database, _DATABASE)
            if not _is_checked_and_whole(file):
                raise CommandError(f"{path} did not read back as it was written. Check its disk.")
    health.note(last_good_file=str(path.resolve()), last_good_at=made, damaged=False, failure="")


def is_good(path: Path) -> bool:
    """Whether this file holds a whole, undamaged site."""
    try:
        if _is_checked_and_whole(path):
            return True
        # Release 1.0.0 saved whatever it found, so its databases have to be opened.
        with data_folder.scratch() as scratch:
            unpack(path, scratch / _DATABASE)
            return _is_sound(scratch / _DATABASE, "integrity_check")
    except (CommandError, sqlite3.DatabaseError, OSError):
        return False


def was_good(path: Path) -> bool:
    """As `is_good`, but trusting the check that it passed when it was written."""
    with suppress(*_UNREADABLE, TypeError, OSError), zipfile.ZipFile(path) as archive:
        if json.loads(archive.read(_MANIFEST))["checked"]:
            return True
    return is_good(path)


def is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except _UNREADABLE:
        return False


def unpack(path: Path, database: Path) -> str:
    """Check a backup, write its database to a new file, and return its key."""
    try:
        with zipfile.ZipFile(path) as archive:
            if json.loads(archive.read(_MANIFEST))["format"] != _FORMAT:
                raise CommandError(f"{path} is from a newer release of Cardinal. Upgrade first.")
            key = archive.read(_KEY).decode()
            with archive.open(_DATABASE) as packed, data_folder.writing(database) as file:
                shutil.copyfileobj(packed, file)
        sound = bool(key) and _is_sound(database, "quick_check")
    except (*_UNREADABLE, TypeError, sqlite3.DatabaseError):
        sound = False
    if not sound:
        raise CommandError(f"{path} is damaged. Nothing was changed.")
    return key


def _is_checked_and_whole(file: Path | IO[bytes]) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            checked = json.loads(archive.read(_MANIFEST))["checked"]
            is_complete = archive.read(_KEY) and archive.getinfo(_DATABASE)
            return bool(checked and is_complete and archive.testzip() is None)
    except (*_UNREADABLE, TypeError):
        return False


def _is_sound(database: Path, check: str) -> bool:
    """`quick_check` overlooks a wrong index, which is no reason to refuse a school's last copy."""
    with closing(sqlite3.connect(database)) as copy:
        return bool(
            copy.execute(f"PRAGMA {check}").fetchall() == [("ok",)]
            and copy.execute("PRAGMA table_info(django_migrations)").fetchall()
            and copy.execute("SELECT 1 FROM django_migrations").fetchall()
        )
