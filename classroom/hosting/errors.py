import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import Error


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
