"""The event stream, as an ASGI app beside Django: an open one holds no thread or connection."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.core.signing import BadSignature

from .feeds import topics_in
from .watchers import Revisions, Watcher

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_HEARTBEAT_SECONDS = 15
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


@dataclass
class _Followed:
    """A topic that somebody follows. Its revision is None until the watcher has read it."""

    revision: int | None = None
    bells: set[asyncio.Event] = field(default_factory=set)


class Streams:
    """One worker's open streams. Everything but the watcher runs on the event loop."""

    def __init__(self) -> None:
        self._topics: dict[str, _Followed] = {}
        self._bells: set[asyncio.Event] = set()
        self._closed = False

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        self._watcher = Watcher(
            report=lambda changed: loop.call_soon_threadsafe(self._publish, changed),
            on_connect=lambda: loop.call_soon_threadsafe(self._read_all),
        )
        self._watcher.start()

    def close(self) -> None:
        self._closed = True
        self._watcher.stop()
        for bell in self._bells:
            bell.set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            topics = topics_in(scope["query_string"].decode("latin-1"))
        except BadSignature:
            await _start(send, 403)
        else:
            if not settings.LIVE_STREAMS or len(self._bells) >= settings.LIVE_STREAMS_PER_WORKER:
                await _start(send, 429)
            else:
                await self._stream(topics, receive, send)
        await send({"type": "http.response.body"})

    async def _stream(self, topics: list[str], receive: Receive, send: Send) -> None:
        with self._following(topics) as bell:
            await _start(send, 200)
            gone = asyncio.create_task(_disconnection(receive))
            gone.add_done_callback(lambda _: bell.set())
            while not (gone.done() or self._closed):
                bell.clear()
                if (total := self._total(topics)) is not None:
                    event = b"data: %d\n\n" % total
                    await send({"type": "http.response.body", "body": event, "more_body": True})
                # Saying the same revision again is the heartbeat.
                with suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_SECONDS):
                        await bell.wait()
            gone.cancel()

    @contextmanager
    def _following(self, topics: list[str]) -> Iterator[asyncio.Event]:
        bell = asyncio.Event()
        self._bells.add(bell)
        for name in topics:
            if name not in self._topics:
                self._topics[name] = _Followed()
                self._watcher.read(name)
            self._topics[name].bells.add(bell)
        try:
            yield bell
        finally:
            self._bells.remove(bell)
            for name in topics:
                self._topics[name].bells.remove(bell)
                if not self._topics[name].bells:
                    del self._topics[name]

    def _total(self, topics: list[str]) -> int | None:
        known = [each for name in topics if (each := self._topics[name].revision) is not None]
        return sum(known) if len(known) == len(topics) else None

    def _publish(self, changed: Revisions) -> None:
        for name, revision in changed.items():
            topic = self._topics.get(name)
            if topic and (topic.revision is None or revision > topic.revision):
                topic.revision = revision
                for bell in topic.bells:
                    bell.set()

    def _read_all(self) -> None:
        for name in self._topics:
            self._watcher.read(name)


async def _start(send: Send, status: int) -> None:
    await send({"type": "http.response.start", "status": status, "headers": _HEADERS})


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
