"""The backups that a site makes by itself, in its data folder."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings

from . import archive

_STAMP = "%Y-%m-%dT%H%M%SZ"
# Files that somebody else put in the folder do not match, and are left alone.
_OURS = "????-??-??T??????Z-*"


def new_path(ending: str) -> Path:
    _folder().mkdir(mode=0o700, exist_ok=True)
    return _folder() / f"{datetime.now(UTC):{_STAMP}}-{ending}"


def save(occasion: str) -> Path:
    path = new_path(f"{occasion}.zip")
    archive.write(path)
    return path


def is_due() -> bool:
    now = datetime.now(UTC)
    since, until = (f"{moment:{_STAMP}}" for moment in (now - timedelta(days=1), now))
    # One dated in the future, by a clock that was wrong, must not put off all the others.
    return not any(since < path.name[: len(until)] <= until for path in _backups())


def prune() -> None:
    """Keep the newest backups. What a crash or a restore left behind expires along with them."""
    kept = _backups()[-settings.BACKUPS_KEPT :]
    if len(kept) == settings.BACKUPS_KEPT:
        for path in _folder().glob(_OURS):
            if path.name < kept[0].name:
                path.unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def _backups() -> list[Path]:
    return sorted(_folder().glob(f"{_OURS}.zip"))
