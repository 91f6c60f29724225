"""The one folder that holds a site: its database, its key and its backups."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import CommandError
from django.db import connections

from . import configuration

_SCRATCH_PREFIX = "scratch-"
_SCRATCH_LOCK = "scratch.lock"


def create() -> None:
    """Make the folder and the database's file, for their owner's eyes only."""
    folder: Path = settings.DATA_DIR
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = connections["default"]
        if database.vendor == "sqlite" and not Path(database.settings_dict["NAME"]).exists():
            Path(database.settings_dict["NAME"]).touch(mode=0o600)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder: {error.strerror}. "
            "Set CARDINAL_DATA_DIR to a folder that you can write to."
        ) from error


def key_is_from_environment() -> bool:
    return bool(os.environ.get("CARDINAL_SECRET_KEY"))


def has_key() -> bool:
    return key_is_from_environment() or bool(configuration.saved_key(settings.DATA_DIR))


def keep_key() -> None:
    """Save a new site's key, unless another server has done so since this one read its settings."""
    if key_is_from_environment():
        return
    with _locked("key.lock", locks.LOCK_EX):
        if saved := configuration.saved_key(settings.DATA_DIR):
            settings.SECRET_KEY = saved
        else:
            save_key(settings.SECRET_KEY)


def save_key(key: str) -> None:
    with writing(settings.DATA_DIR / configuration.KEY_FILE) as file:
        file.write(f"{key}\n".encode())


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Write a private file that appears whole or not at all."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
    try:
        with os.fdopen(handle, "w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def scratch() -> Iterator[Path]:
    """Room to work on a copy of the database without its leaving the data folder."""
    with (
        _locked(_SCRATCH_LOCK, locks.LOCK_SH),
        tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=_SCRATCH_PREFIX) as name,
    ):
        yield Path(name)


def clear_abandoned_scratch() -> None:
    """What a killed backup or restore has left."""
    with _locked(_SCRATCH_LOCK, locks.LOCK_EX | locks.LOCK_NB) as is_unused:
        if is_unused:
            for folder in settings.DATA_DIR.glob(f"{_SCRATCH_PREFIX}*"):
                shutil.rmtree(folder)
            for file in settings.DATA_DIR.glob("backups/*.zip.*.partial"):
                file.unlink()


def lack_of_room(copies: float) -> str:
    """What to say if the folder's disk cannot take so many copies of a SQLite database."""
    database = connections["default"]
    if database.vendor != "sqlite":
        return ""
    needed = copies * Path(database.settings_dict["NAME"]).stat().st_size
    free = shutil.disk_usage(settings.DATA_DIR).free
    if free >= needed:
        return ""
    return f"{settings.DATA_DIR} needs {needed / 1e6:,.0f} MB free, and has {free / 1e6:,.0f} MB."


@contextmanager
def serving() -> Iterator[None]:
    """Held by every server that runs on this folder."""
    with _locked("site.lock", locks.LOCK_SH | locks.LOCK_NB) as held:
        if not held:
            raise CommandError("The site is being restored. Start it when that has finished.")
        yield


@contextmanager
def alone(refusal: str) -> Iterator[None]:
    """For a restore or an upgrade, which no server may run through."""
    with _locked("site.lock", locks.LOCK_EX | locks.LOCK_NB) as held:
        if not held:
            raise CommandError(refusal)
        yield


@contextmanager
def migrating() -> Iterator[None]:
    """Makes servers that start together on this folder take turns."""
    with _locked("migration.lock", locks.LOCK_EX):
        yield


@contextmanager
def _locked(name: str, flags: int) -> Iterator[bool]:
    # The system drops the lock with the process, so a crash leaves nothing to clean up.
    with (settings.DATA_DIR / name).open("a+b") as file:
        yield locks.lock(file, flags)


@contextmanager
def throwaway() -> Iterator[None]:
    """Point this process, and the workers that it starts, at an empty site that is then deleted.

    The real site is out of reach for the rest of the process.
    """
    with tempfile.TemporaryDirectory(prefix="cardinal-", ignore_cleanup_errors=True) as name:
        for variable in ("DATABASE_URL", "CARDINAL_PUBLIC_URL", "CARDINAL_SECRET_KEY"):
            os.environ.pop(variable, None)
        os.environ["CARDINAL_DATA_DIR"] = name
        settings.DATA_DIR = Path(name)
        settings.PUBLIC_URL = ""
        settings.SECRET_KEY = configuration.new_key()
        connections.close_all()
        connections["default"] = configuration.connect_to(Path(name) / configuration.DATABASE_FILE)
        create()
        try:
            yield
        finally:
            connections.close_all()
