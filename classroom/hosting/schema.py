"""Comparing a database with this release's migrations, and applying them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

_MIGRATION_LOCK = 38_000_001


def applied() -> set[tuple[str, str]]:
    return set(MigrationLoader(connection).applied_migrations)


def holds_a_site() -> bool:
    # Connecting to SQLite would create the file.
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return bool(applied())


def is_behind() -> bool:
    loader = MigrationLoader(connection)
    return not loader.graph.nodes.keys() <= loader.applied_migrations.keys()


def refuse_newer(subject: str, advice: str) -> None:
    loader = MigrationLoader(connection)
    known = set(loader.disk_migrations)
    known.update(key for squashed in loader.disk_migrations.values() for key in squashed.replaces)
    if loader.applied_migrations.keys() - known:
        raise CommandError(f"{subject} is from a newer release of Cardinal. {advice}")


def migrate() -> None:
    """In one transaction, so that a failure or a kill leaves the database as it was."""
    # SQLite changes tables with foreign keys off, and cannot turn them off in a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        with connection.execute_wrapper(_time_constraint_checks):
            call_command("migrate", interactive=False, verbosity=0)
        connection.check_constraints()


def _time_constraint_checks(execute: Callable[..., object], sql: str, *args: object) -> object:
    # On SQLite, Django would read the whole database after each migration. Once will do.
    if sql == "PRAGMA foreign_key_check":
        return execute(f"{sql}(django_migrations)", *args)
    # PostgreSQL refuses to alter a table that has deferred constraints still to check.
    if connection.vendor == "postgresql" and re.search(r"\b(ALTER|CREATE|DROP) ", sql):
        connection.check_constraints()
    return execute(sql, *args)


@contextmanager
def taking_turns() -> Iterator[None]:
    """Makes servers that start together on one PostgreSQL database migrate it one at a time."""
    try:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET lock_timeout = 0")
                cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
    finally:
        connection.close()


@contextmanager
def as_default(other: BaseDatabaseWrapper) -> Iterator[None]:
    """Have this thread's queries and migrations go to another database, and then close it."""
    usual = connections["default"]
    connections["default"] = other
    try:
        yield
    finally:
        connections["default"] = usual
        other.close()
