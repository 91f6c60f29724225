"""Row locks, held until the transaction ends. On SQLite the transaction itself is the lock."""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from django.core.files import locks
from django.db import OperationalError, connection
from django.db.models import Model, QuerySet
from django.http import Http404

from .models import GameSession, Seat


def lock_rows(rows: QuerySet) -> None:
    # One order for everybody, so that two callers cannot deadlock.
    list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def lock_row(row: Model) -> None:
    """Lock a row that was read earlier. If it has since been deleted, it is not found after all."""
    rows = row._meta.model._default_manager.filter(pk=row.pk)
    if not rows.select_for_update(no_key=True).order_by().values_list("pk"):
        raise Http404


def lock_games(tables: QuerySet[GameSession]) -> None:
    """A move locks its table and seats before it touches a topic, so others must do the same."""
    lock_rows(GameSession.objects.filter(pk__in=tables.values("pk")))
    lock_rows(Seat.objects.filter(table__in=tables.values("pk")))


def claim(job: str) -> AbstractContextManager[bool]:
    """Whether this thread may do a job that no two should do at once. It never waits.

    Unlike a row lock it holds across transactions. It is freed if its process dies.
    """
    return _advisory_lock(job) if connection.vendor == "postgresql" else _file_lock(job)


@contextmanager
def _file_lock(job: str) -> Iterator[bool]:
    path = Path(connection.settings_dict["NAME"]).with_name(f"{job}.claim")
    try:
        file = path.open("ab")
    except OSError as error:  # The database's disk is full or read-only.
        raise OperationalError(error.strerror) from error
    with file:
        is_locked = locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
        # The last holder may have deleted the file since it was opened.
        is_ours = is_locked and os.fstat(file.fileno()).st_nlink > 0
        try:
            yield is_ours
        finally:
            if is_ours:
                if sys.platform == "win32":  # It deletes no file that anyone has open.
                    file.close()
                with suppress(OSError):
                    path.unlink()


@contextmanager
def _advisory_lock(job: str) -> Iterator[bool]:
    key = zlib.crc32(job.encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [key])
        [is_ours] = cursor.fetchone()
    try:
        yield is_ours
    finally:
        if is_ours:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
