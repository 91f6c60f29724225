"""What is known of the site's disk and backups, for `/healthz` and the administrator.

The record is a file, because the database is what may be damaged.
"""

import shutil
import tempfile
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.utils import timezone

from . import data_folder

# With less than this, SQLite's log cannot grow to its usual size.
_LEAST_FREE_BYTES = 16 * 1024 * 1024
# A day, the hour until the next round of chores, and time for the backup itself.
_OVERDUE_AFTER = timedelta(hours=26)


class Record(msgspec.Struct):
    last_good_file: str = ""
    last_good_at: datetime | None = None
    # A successful backup or restore clears these two.
    damaged: bool = False
    failure: str = ""

    @property
    def is_overdue(self) -> bool:
        if settings.BACKUPS_KEPT == 0 or not self.last_good_at:
            return False
        return timezone.now() - self.last_good_at > _OVERDUE_AFTER


def read() -> Record:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Record)
    except (OSError, msgspec.DecodeError):
        return Record()


def is_on_record() -> bool:
    """Whether a site has ever started in this data folder, or been backed up or restored there."""
    return _path().exists()


def note(**changes: Any) -> None:
    record = msgspec.structs.replace(read(), **changes)
    # A disk too full to take this is reported by `disk_is_full`.
    with suppress(OSError), data_folder.writing(_path()) as file:
        file.write(msgspec.json.encode(record))


def disk_is_full() -> bool:
    try:
        # Free space alone says nothing of a quota, or of a disk that has turned read-only.
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as probe:
            probe.write(bytes(4096))
        return shutil.disk_usage(settings.DATA_DIR).free < _LEAST_FREE_BYTES
    except FileNotFoundError:  # Only `serve` makes the folder.
        return False
    except OSError:
        return True


def _path() -> Path:
    return Path(settings.DATA_DIR, "health.json")
