"""Putting a backup in the site's place."""

import sqlite3
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from classroom.integrations.lti import restored
from classroom.people import links

from .. import configuration, data_folder, health, schema
from . import archive, automatic, postgresql

_SQLITE_ENDINGS = ("", "-wal", "-shm", "-journal")


def restore(path: Path) -> Path | None:
    """Replace the site with a backup. Returns where the old site was kept, if there was one."""
    if not archive.is_backup(path):
        raise CommandError(
            f"{path} is not a Cardinal backup, or is cut short. Nothing was changed."
        )
    data_folder.create()
    refusal = "The site is running. Stop it before you restore a backup."
    with data_folder.alone(refusal), data_folder.scratch() as scratch:
        database = scratch / configuration.DATABASE_FILE
        key = archive.unpack(path, database)
        link_ends = _link_ends()
        with schema.as_default(configuration.connect_to(database)):
            schema.refuse_newer(str(path), "Upgrade first.")
            schema.migrate()
            restored.hold()
            links.after_restore(link_ends)
        if data_folder.key_is_from_environment() and key != settings.SECRET_KEY:
            raise CommandError(
                "CARDINAL_SECRET_KEY is not the key that this backup was made with. Unset it and "
                "restore again: the backup's key is then put in the data folder."
            )
        replace = _replace_postgresql if connection.vendor == "postgresql" else _replace_sqlite
        kept = replace(database)
        data_folder.save_key(key)
        health.note(damaged=False, failure="")
    return kept


def _link_ends() -> dict[str, datetime]:
    try:
        return links.ends()
    except DatabaseError:  # An empty or damaged site cannot say which links are still good.
        return {}


def _back_up_old_site() -> Path | None:
    return automatic.save("before-restore") if schema.applied() else None


def _replace_postgresql(database: Path) -> Path | None:
    if postgresql.has_other_users():
        raise CommandError("The site is running. Stop every server before you restore a backup.")
    schema.refuse_newer("The database", "Restore into an empty database instead.")
    kept = _back_up_old_site()
    postgresql.copy_from(database)
    return kept


def _replace_sqlite(database: Path) -> Path | None:
    site = connection.settings_dict["NAME"]
    try:
        kept = _back_up_old_site()
    except (DatabaseError, sqlite3.DatabaseError):
        # Too damaged to back up, which is the usual reason for a restore. Keep it as it is.
        connection.close()
        kept = automatic.new_path("damaged.sqlite3")
        for ending in _SQLITE_ENDINGS:
            if Path(site + ending).exists():
                Path(site + ending).replace(f"{kept}{ending}")
    connection.close()
    # SQLite would replay the old database's log into the new one.
    for ending in _SQLITE_ENDINGS[1:]:
        Path(site + ending).unlink(missing_ok=True)
    database.replace(site)
    return kept
