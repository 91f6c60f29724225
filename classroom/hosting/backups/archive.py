"""Writing and opening a backup file."""

import json
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from .. import data_folder
from . import postgresql

_FORMAT = 1
_MANIFEST = "cardinal-backup.json"
_KEY = "secret-key"
_DATABASE = "database.sqlite3"
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError)


def write(path: Path) -> None:
    """Save the site as it is at one instant, while it carries on."""
    with data_folder.scratch() as scratch:
        database = scratch / _DATABASE
        if connection.vendor == "postgresql":
            postgresql.copy_to(database)
        else:
            connection.ensure_connection()
            with closing(sqlite3.connect(database)) as copy:
                connection.connection.backup(copy)
        manifest = {"format": _FORMAT, "made": timezone.now().isoformat(timespec="seconds")}
        with (
            data_folder.writing(path) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive,
        ):
            archive.writestr(_MANIFEST, json.dumps(manifest))
            archive.writestr(_KEY, settings.SECRET_KEY)
            archive.write(database, _DATABASE)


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
        sound = bool(key) and _is_sound(database)
    except (*_UNREADABLE, TypeError, sqlite3.DatabaseError):
        sound = False
    if not sound:
        raise CommandError(f"{path} is damaged. Nothing was changed.")
    return key


def _is_sound(database: Path) -> bool:
    with closing(sqlite3.connect(database)) as copy:
        return bool(
            copy.execute("PRAGMA quick_check").fetchall() == [("ok",)]
            and copy.execute("SELECT 1 FROM django_migrations").fetchall()
        )
