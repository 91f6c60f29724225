"""Checks that all servers on one PostgreSQL database have the same secret key."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.core.management import CommandError
from django.db import connection
from django.utils.crypto import salted_hmac

# Each running server holds a shared lock, named by this number and a few bits of its key's hash.
_KEY_LOCKS = 38_000_002
_OTHER_KEYS = """
    SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2
    AND classid = %s AND objid <> %s
"""


@contextmanager
def sharing_one_key() -> Iterator[None]:
    """Refuses to join servers with another key: each would sign out the others' children."""
    if connection.vendor != "postgresql":
        yield
        return
    lock = [_KEY_LOCKS, int(salted_hmac(__name__, "", algorithm="sha256").hexdigest()[:7], 16)]
    with closing(connection.copy()) as held:
        with held.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock_shared(%s, %s)", lock)
            cursor.execute(_OTHER_KEYS, lock)
            if cursor.fetchone():
                raise CommandError(
                    "Another server is running on this database with a different key. Copy its "
                    "secret-key file over this one's, or give both the same CARDINAL_SECRET_KEY."
                )
        yield
