"""The backups that a site makes by itself, in its data folder."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path

from django.conf import settings

from . import archive

_STAMP = "%Y-%m-%dT%H%M%SZ"
# Files that somebody else put in the folder do not match, and are left alone.
_NAME_PATTERN = "????-??-??T??????Z-*"


def new_path(ending: str) -> Path:
    _folder().mkdir(mode=0o700, exist_ok=True)
    return _folder() / f"{datetime.now(UTC):{_STAMP}}-{ending}"


def save(occasion: str) -> Path:
    path = new_path(f"{occasion}.zip")
    archive.write(path)
    return path


def exist() -> bool:
    return any(_folder().glob(f"{_NAME_PATTERN}.zip"))


def newest_good() -> Path | None:
    return next(_good(_newest_first()), None)


def is_due() -> bool:
    now = datetime.now(UTC)
    since, until = (f"{moment:{_STAMP}}" for moment in (now - timedelta(days=1), now))
    return not any(_good([path for path in _newest_first() if since < _stamp(path) <= until]))


def prune() -> None:
    """Keep the newest good backups. Delete all older files, also those of a crash or a restore."""
    files = _newest_first()
    if not 0 < settings.BACKUPS_KEPT < len(files):
        return
    # Every attempt at an upgrade makes a backup, and those must not push out the daily ones.
    counted = [path for path in files if not path.name.endswith("before-upgrade.zip")]
    if last_kept := next(islice(_good(counted), settings.BACKUPS_KEPT - 1, None), None):
        for path in files[files.index(last_kept) + 1 :]:
            path.unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def _stamp(path: Path) -> str:
    return path.name[: path.name.index("Z") + 1]


def _newest_first() -> list[Path]:
    """One dated in the future was made by a wrong clock, nobody knows when, so it comes last."""
    now = f"{datetime.now(UTC):{_STAMP}}"
    return sorted(
        _folder().glob(_NAME_PATTERN), key=lambda path: (_stamp(path) <= now, path), reverse=True
    )


def _good(files: list[Path]) -> Iterator[Path]:
    return (path for path in files if path.suffix == ".zip" and archive.is_good(path))
