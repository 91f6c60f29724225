"""Giving the disk back what packed games and erased children took. PostgreSQL has its own way."""

import logging
import sqlite3
from contextlib import closing, suppress

from django.db import DatabaseError, OperationalError, connection

from games import live

from . import data_folder
from .configuration import DATABASE_FILE
from .progress import reporting

logger = logging.getLogger(__name__)

_INCREMENTAL = 2
_PAGES_AT_ONCE = 200


def allow() -> None:
    """Write the file again as one that can shrink, if it cannot. A kill leaves it as it was."""
    if connection.vendor != "sqlite" or _pragma("auto_vacuum") == _INCREMENTAL:
        return
    in_use = 1 - _pragma("freelist_count") / _pragma("page_count")  # An upgrade frees many pages.
    if shortage := data_folder.lack_of_room(copies=2.1 * in_use):
        logger.warning("The database cannot shrink until a start with more room. %s", shortage)
        return
    try:
        if _has_it_alone():
            with reporting("Rewriting the database so that it can shrink"):
                _rewrite()
    except (DatabaseError, sqlite3.DatabaseError) as error:  # The site can run as it is.
        logger.warning("The database cannot shrink: %s.", error)
    finally:
        connection.close()


def _has_it_alone() -> bool:
    """If so, nobody else can open it until this connection closes."""
    with suppress(OperationalError), connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = 0")
        cursor.execute("PRAGMA locking_mode = EXCLUSIVE")
        cursor.execute("BEGIN EXCLUSIVE")
        cursor.execute("COMMIT")
        return True
    return False


def _rewrite() -> None:
    """A plain VACUUM would hold its whole copy in memory."""
    with data_folder.scratch() as scratch, connection.cursor() as cursor:
        cursor.execute(f"PRAGMA auto_vacuum = {_INCREMENTAL}")
        cursor.execute("VACUUM INTO %s", [str(scratch / DATABASE_FILE)])
        with closing(sqlite3.connect(scratch / DATABASE_FILE)) as copy:
            copy.backup(connection.connection, pages=10_000)


def free_disk_space() -> None:
    """A few pages at a time, so that play goes on meanwhile."""
    if connection.vendor != "sqlite" or _pragma("auto_vacuum") != _INCREMENTAL:
        return
    for _pages in range(0, _pragma("freelist_count"), _PAGES_AT_ONCE):
        with live.giving_way():
            # `execute` would stop after the first page.
            connection.connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
    _pragma("wal_checkpoint(PASSIVE)")


def _pragma(name: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {name}")
        return int(cursor.fetchone()[0])
