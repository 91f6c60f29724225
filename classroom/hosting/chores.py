"""What a running site does for itself."""

import logging
import time

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from . import data_folder
from .backups import automatic

logger = logging.getLogger(__name__)

_INTERVAL_SECONDS = 60 * 60


def do_forever() -> None:
    while True:
        for chore in (tidy, back_up):
            try:
                chore()
            except Exception:  # A full disk now is no reason to skip the next hour's attempt.
                logger.exception("Could not %s.", chore.__name__.replace("_", " "))
        connection.close()
        time.sleep(_INTERVAL_SECONDS)


def tidy() -> None:
    call_command("clearsessions")
    data_folder.clear_abandoned_scratch()


def back_up() -> None:
    if connection.vendor != "sqlite" or not settings.BACKUPS_KEPT:
        return
    if automatic.is_due():
        with connection.cursor() as cursor:
            # The log can still hold pages from before a child was erased.
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        automatic.save("daily")
    automatic.prune()
