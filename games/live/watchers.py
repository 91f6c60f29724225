"""Notices committed touches, whichever process or machine made them."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from queue import SimpleQueue

from django.db import connection

from .topics import CHANNEL, revisions

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.05
_RECONNECT_SECONDS = 0.5
_TOPICS_PER_QUERY = 500

Revisions = dict[str, int]


class Watcher(threading.Thread):
    """Reports topics' revisions as they change, and those asked for with `read`.

    `on_connect` is called whenever changes may have been missed. Both callbacks run in this thread.
    """

    def __init__(
        self, report: Callable[[Revisions], object], on_connect: Callable[[], object]
    ) -> None:
        super().__init__(name="live-watcher", daemon=True)
        self._report = report
        self._on_connect = on_connect
        self._wanted: SimpleQueue[str] = SimpleQueue()
        self._stopping = threading.Event()
        self._failing = False

    def read(self, topic: str) -> None:
        self._wanted.put(topic)

    def stop(self) -> None:
        self._stopping.set()

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._watch()
            except Exception:  # Whatever went wrong, every stream depends on this thread.
                if not (self._failing or self._stopping.is_set()):
                    logger.warning("Live updates lost the database. Reconnecting.", exc_info=True)
                self._failing = True
            connection.close()
            self._stopping.wait(_RECONNECT_SECONDS)

    def _watch(self) -> None:
        changes = _notifications() if connection.vendor == "postgresql" else _commits()
        next(changes)
        self._on_connect()
        for changed in changes:
            if self._stopping.is_set():
                return
            self._failing = False
            count = min(self._wanted.qsize(), _TOPICS_PER_QUERY)
            changed |= revisions([self._wanted.get() for _ in range(count)])
            if changed:
                self._report(changed)


def _commits() -> Iterator[Revisions]:
    """SQLite's changes: none as soon as it is watching, and then what each tick finds."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT COALESCE(MAX(sequence), 0) FROM tables_topic")
        [(seen,)] = cursor.fetchall()
        version = None
        yield {}
        while True:
            time.sleep(_TICK_SECONDS)
            cursor.execute("PRAGMA data_version")
            previous, version = version, cursor.fetchall()
            rows = []
            if version != previous:
                cursor.execute(
                    "SELECT name, revision, sequence FROM tables_topic WHERE sequence > %s", [seen]
                )
                rows = cursor.fetchall()
                seen = max((sequence for _, _, sequence in rows), default=seen)
            yield {name: revision for name, revision, _ in rows}


def _notifications() -> Iterator[Revisions]:
    """PostgreSQL's changes: none as soon as it is listening, and then some at least every tick."""
    with connection.cursor() as cursor:
        cursor.execute(f"LISTEN {CHANNEL}")
    yield {}
    while True:
        heard = connection.connection.notifies(timeout=_TICK_SECONDS, stop_after=1)
        payloads = [notification.payload.split(" ", 1) for notification in heard]
        yield {name: int(revision) for revision, name in payloads}
