"""Row locks, held until the transaction ends. On SQLite the transaction itself is the lock."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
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


@contextmanager
def claim(job: str) -> Iterator[bool]:
    """Whether this server may do a job that no two should do at once. It is not a row lock.

    It holds across transactions, and PostgreSQL frees it if the server dies.
    """
    if connection.vendor != "postgresql":
        yield True
        return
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
