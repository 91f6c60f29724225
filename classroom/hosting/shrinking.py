"""Giving the disk back what packed games and erased children took. PostgreSQL has its own way."""

import logging
import time

from django.conf import settings
from django.db import connection

from . import data_folder
from .progress import reporting

logger = logging.getLogger(__name__)

_INCREMENTAL = 2
_PAGES_AT_ONCE = 200


def allow() -> None:
    """Write the file again as one that can shrink, if it cannot. A kill leaves it as it was."""
    if connection.vendor != "sqlite" or _pragma("auto_vacuum") == _INCREMENTAL:
        return
    if shortage := data_folder.lack_of_room(copies=2.1):
        logger.warning("The database cannot shrink until a start with more room. %s", shortage)
        return
    with reporting("Rewriting the database so that it can shrink"), connection.cursor() as cursor:
        # SQLite's copy holds children's data too, and the system's own folder may be small.
        folder = str(settings.DATA_DIR).replace("'", "''")
        cursor.execute(f"PRAGMA temp_store_directory = '{folder}'")
        cursor.execute(f"PRAGMA auto_vacuum = {_INCREMENTAL}")
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA temp_store_directory = ''")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def give_back() -> None:
    """A few pages at a time, so that play goes on meanwhile."""
    if connection.vendor != "sqlite" or _pragma("auto_vacuum") != _INCREMENTAL:
        return
    for _pages in range(0, _pragma("freelist_count"), _PAGES_AT_ONCE):
        began = time.monotonic()
        # `execute` would stop after the first page.
        connection.connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
        time.sleep(2 * (time.monotonic() - began))
    _pragma("wal_checkpoint(PASSIVE)")


def _pragma(name: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {name}")
        return int(cursor.fetchone()[0])
