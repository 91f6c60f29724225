"""Saying that the database or the key is damaged or lost, and what would bring it back."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from .. import data_folder, health, schema
from ..configuration import KEY_FILE
from . import automatic


@contextmanager
def noticing() -> Iterator[None]:
    """Record any damage that this block comes upon, and turn it into advice."""
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError) as error:
        # SQLite reports damage with the base class, and a lock or a full disk with a subclass.
        is_base = type(error) in (DatabaseError, sqlite3.DatabaseError)
        if not is_base or connection.vendor != "sqlite":
            raise
        health.note(damaged=True)
        raise CommandError(f"The database is damaged: {error}. {_advice()}") from error


def refuse_lost() -> None:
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
