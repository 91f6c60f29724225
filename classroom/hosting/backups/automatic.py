"""The backups that a site makes by itself, in its data folder."""

from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import islice
from pathlib import Path

from django.conf import settings

from . import archive

_STAMP = "%Y-%m-%dT%H%M%SZ"
# Files that somebody else put in the folder do not match, and are left alone.
_NAME_PATTERN = "????-??-??T??????Z-*"
_NEWEST_KEPT = 3
_REACH = timedelta(weeks=2)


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
    """Keep some good backups. Delete all older files, also those of a crash or a restore."""
    files = _newest_first()
    # Every attempt at an upgrade makes a backup, and those must not push out the daily ones.
    counted = [path for path in files if not path.name.endswith("before-upgrade.zip")]
    good = _good(counted, archive.was_good)
    last_kept = (
        _thin_out(good)
        if settings.BACKUPS_KEPT is None
        else next(islice(good, settings.BACKUPS_KEPT - 1, None), None)
    )
    for path in files[files.index(last_kept) + 1 :] if last_kept else ():
        path.unlink(missing_ok=True)


def _thin_out(newest_first: Iterator[Path]) -> Path | None:
    """Of daily backups before the newest few, leave only each week's first.

    Returns the last that need be kept, once there is one from two weeks ago.
    """
    since = f"{datetime.now(UTC) - _REACH:{_STAMP}}"
    newer = None
    for path in islice(newest_first, _NEWEST_KEPT, None):
        if newer and newer.name.endswith("-daily.zip") and _week(newer) == _week(path):
            newer.unlink(missing_ok=True)
        if _stamp(path) <= since:
            return path
        newer = path
    return None


def _week(path: Path) -> object:
    return date.fromisoformat(path.name[:10]).isocalendar()[:2]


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


def _good(files: list[Path], check: Callable[[Path], bool] = archive.is_good) -> Iterator[Path]:
    return (path for path in files if path.suffix == ".zip" and check(path))
