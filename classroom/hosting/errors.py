"""What a command says when the disk, the database or the key fails it, and how to recover."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import DatabaseError, Error, connection

from . import data_folder, health, schema
from .backups import automatic
from .configuration import KEY_FILE


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn trouble with the disk or the database into a command's one message."""
    try:
        yield
    except (Error, sqlite3.Error) as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database: {reason}") from error
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise CommandError(f"{place}{error.strerror or error}.") from error
    except ImproperlyConfigured as error:
        raise CommandError(str(error)) from error


@contextmanager
def noticing_damage() -> Iterator[None]:
    """If this block finds the database damaged, record that and name a backup to restore."""
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError) as error:
        # SQLite reports damage with the base class, and a lock or a full disk with a subclass.
        is_damage = type(error) in (DatabaseError, sqlite3.DatabaseError)
        if not is_damage or connection.vendor != "sqlite":
            raise
        health.note(damaged=True)
        raise CommandError(f"The database is damaged: {error}. {_advice()}") from error


def refuse_lost_site() -> None:
    """Stop a site that has lost its database or its key from starting again with a new one."""
    has_run_here = health.is_on_record() or automatic.exist()
    has_site = schema.holds_a_site()
    if has_run_here and not has_site:
        raise CommandError(
            f"The database is empty, but a site has run from {settings.DATA_DIR}. "
            f"Is DATABASE_URL right? {_advice()} "
            "To start a new school instead, move that folder away."
        )
    if has_site and not data_folder.has_key():
        raise CommandError(
            f"The site's key, {settings.DATA_DIR / KEY_FILE}, is missing or empty. Copy {KEY_FILE} "
            "there from inside any of its backups or from another of its servers, or set "
            "CARDINAL_SECRET_KEY if the site runs with that. If no copy is left, type 50 random "
            "letters into that file, which signs everyone out."
        )


def _advice() -> str:
    path = automatic.newest_good()
    if not path:
        return "There is no good backup in the data folder: restore a copy from elsewhere."
    made = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    health.note(last_good_file=str(path), last_good_at=made)
    return f'With the site stopped, restore the newest good backup: cardinal restore "{path}".'
