"""Saying that the database is damaged or lost, and which backup would bring it back."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from django.core.management import CommandError
from django.db import DatabaseError, connection

from .. import health, schema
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


def refuse_emptied() -> None:
    """An empty database beside backups is a school that was lost, and not a new one."""
    if automatic.exist() and not schema.applied():
        raise CommandError(
            f"The database is empty, but this site has backups. {_advice()} "
            "To start a new school instead, move the backups folder away."
        )


def _advice() -> str:
    path = automatic.newest_good()
    if not path:
        return "There is no good backup in the data folder: restore a copy from elsewhere."
    made = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    health.note(last_good_file=str(path), last_good_at=made)
    return f'With the site stopped, restore the newest good backup: cardinal restore "{path}".'
