"""Jobs that take the database's write lock. Moves need it too, so these give up quickly."""

from django.db import DatabaseError, connection, transaction

from .configuration import LOCK_SECONDS

_WRITE_NOTHING = "UPDATE django_migrations SET id = id WHERE 0 = 1"


def is_free() -> bool:
    """Whether a move could be saved now."""
    try:
        if connection.vendor == "sqlite":
            _run_on_sqlite(_WRITE_NOTHING, wait_ms=50)
        else:
            tables = map(connection.ops.quote_name, connection.introspection.django_table_names())
            with transaction.atomic(), connection.cursor() as cursor:
                # Every write takes this lock, and any number can hold it together.
                cursor.execute(f"LOCK {', '.join(tables)} IN ROW EXCLUSIVE MODE NOWAIT")
                cursor.execute(_WRITE_NOTHING)
    except DatabaseError:
        return False
    return True


def empty_sqlite_log() -> None:
    """No move is saved while this waits for readers to finish."""
    _run_on_sqlite("PRAGMA wal_checkpoint(TRUNCATE)", wait_ms=1000)


def _run_on_sqlite(statement: str, wait_ms: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {wait_ms}")
        try:
            cursor.execute(statement)
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")
