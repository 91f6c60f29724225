"""The settings that take some working out. Nothing here may import a model."""

import hashlib
import importlib.metadata
import importlib.util
import os
import re
import secrets
import sys
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

KEY_FILE = "secret-key"
DATABASE_FILE = "cardinal.sqlite3"
APPLICATION_NAME = "cardinal"
# How long a request waits for a lock in the database before it gives up.
LOCK_SECONDS = 10


def whole_number(variable: str, default: int) -> int:
    text = os.environ.get(variable, "").strip() or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{variable} must be a whole number, such as {default}.")
    return int(text)


def new_key() -> str:
    return secrets.token_urlsafe(48)


def saved_key(data_dir: Path) -> str:
    try:
        return (data_dir / KEY_FILE).read_text(encoding="utf-8").strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read {error.filename}: {error.strerror}.") from error


def public_url(text: str) -> str:
    """The origin in CARDINAL_PUBLIC_URL, as browsers spell it."""
    if not text:
        return ""
    url = text.strip().lower().rstrip("/")
    if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", url):
        raise ImproperlyConfigured(
            "CARDINAL_PUBLIC_URL must be an address with no path, "
            "such as https://cardinal.example.org."
        )
    return url.removesuffix(":443" if url.startswith("https:") else ":80")


def static_version(folder: Path) -> str:
    """A short digest of our static files and of the releases that bring the others."""
    digest = hashlib.sha256()
    for package in ("django", "django-htmx"):
        digest.update(importlib.metadata.version(package).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def database(url: str, data_dir: Path) -> dict[str, Any]:
    if importlib.util.find_spec("pysqlite3"):
        # Django has no setting for its driver. One process must never open a database through
        # two copies of SQLite, which release each other's locks, so all of it gets this one.
        sys.modules["sqlite3"] = importlib.import_module("pysqlite3")
    if not url:
        return _sqlite(data_dir / DATABASE_FILE)
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            "DATABASE_URL must start with postgresql://. Leave it unset to use SQLite."
        )
    if importlib.util.find_spec("psycopg") is None:
        raise ImproperlyConfigured("DATABASE_URL needs Cardinal's [postgresql] extra installed.")
    try:
        given = environ.Env.db_url_config(url)
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgresql://user:password@host:5432/name."
        ) from None
    # Keep-alives let an idle LISTEN connection notice that the database has gone.
    options = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 2}
    options |= given.get("OPTIONS", {})
    return {
        **given,
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {**options, "application_name": APPLICATION_NAME},
    }


def connect_to(path: Path) -> BaseDatabaseWrapper:
    """A connection to a SQLite file that is not the site's database."""
    return ConnectionHandler({"default": _sqlite(path)})["default"]


def wal_is_safe(version: tuple[int, ...]) -> bool:
    """Whether this SQLite has the fix for a rare corruption when the write-ahead log resets."""
    return (
        version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    )


def _sqlite(path: Path) -> dict[str, Any]:
    version = importlib.import_module("sqlite3").sqlite_version_info
    pragmas = [
        f"journal_mode = {'WAL' if wal_is_safe(version) else 'DELETE'}",
        "synchronous = FULL",
        "secure_delete = ON",
        "journal_size_limit = 8388608",
    ]
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_SECONDS,
            # Django converts every value itself. The driver would look up each column's type first.
            "detect_types": 0,
            # Once pysqlite3's cache is full, it prepares any newcomer afresh every time it is run.
            "cached_statements": 500,
            "init_command": ";".join(f"PRAGMA {pragma}" for pragma in pragmas),
        },
    }
