"""The steps of starting a site: claim the port, prepare the data folder, and serve."""

import errno
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from classroom.hosting import data_folder, health, schema, shrinking
from classroom.hosting.backups import automatic
from classroom.hosting.errors import noticing_damage, refuse_lost_site
from classroom.hosting.progress import reporting
from classroom.hosting.server.peers import sharing_one_key
from classroom.hosting.server.supervisor import BACKLOG, supervise

logger = logging.getLogger(__name__)

DEFAULT_PORT = 8000
# On Windows, workers that share a port can hold only 512 connections each.
DEFAULT_WORKERS = 1 if sys.platform == "win32" else 2


def listen(port: int, *, lan: bool = False) -> socket.socket:
    """Claim the port. Do this first, so that a second server stops before it changes anything."""
    if not 0 <= port <= 65535:
        raise CommandError("--port must be a number from 0 to 65535.")
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=BACKLOG)
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        reason = (
            "is already in use" if in_use else f"cannot be used ({os.strerror(error.errno or 0)})"
        )
        raise CommandError(f"Port {port} {reason}. Choose another with --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def prepare() -> None:
    """Create the data folder and bring the database up to this release."""
    data_folder.create()
    with data_folder.migrating(), noticing_damage(), schema.taking_turns():
        with data_folder.serving():
            data_folder.clear_abandoned_scratch()
            refuse_lost_site()
            data_folder.keep_key()
            schema.refuse_newer("The database", "Upgrade Cardinal, or restore an older backup.")
            is_behind = schema.is_behind()
        if is_behind:
            _upgrade()
        with data_folder.serving():
            shrinking.allow()
            health.note()  # Records that a site has run here, for `refuse_lost_site`.


def _upgrade() -> None:
    backup = None
    with data_folder.alone("An older release is still running. Stop it before you start this one."):
        if connection.vendor == "sqlite":
            # A write-ahead log would take every changed page, and slow each read as it grew.
            # The next connection turns it on again.
            connection.cursor().execute("PRAGMA journal_mode = DELETE")
        if schema.applied():
            if shortage := data_folder.lack_of_room(copies=2.1):
                raise CommandError(f"There is no room to upgrade. {shortage}")
            with reporting("Backing up before the upgrade"):
                backup = automatic.save("before-upgrade")
        with reporting("Preparing the database"):
            schema.migrate()
        if connection.vendor == "sqlite":
            connection.close()
    if backup:
        logger.info("Upgraded the database. The site as it was is in %s.", backup)


def serve(
    listener: socket.socket, on_ready: Callable[[], None], workers: int = DEFAULT_WORKERS
) -> None:
    """Run a prepared site until Ctrl+C or SIGTERM. `on_ready` is called once it answers."""

    def ready() -> None:
        on_ready()
        connection.close()
        gc.freeze()  # Spares the last collection, which is most of the time that stopping takes.

    # A worker that starts later must have this key, even if its file has been lost by then.
    os.environ["CARDINAL_SECRET_KEY"] = settings.SECRET_KEY
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), data_folder.serving(), sharing_one_key():
        supervise(listener, workers, ready)
