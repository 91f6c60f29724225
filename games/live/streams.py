"""The event stream, as an ASGI app beside Django: an open one holds no thread or connection."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.conf import settings
from django.core.signing import BadSignature
from django.http import parse_cookie

from .feeds import topics_in
from .relay import Follower, Partial, relay
from .watchers import Revisions, Watcher

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Ends the address of a stream whose page can take a partial as well as a revision.
_WITH_PARTIALS = "&partials"
_HEARTBEAT_SECONDS = 15
# Revisions wait this long for a pushed partial. A page that heard first would fetch it as well.
_HEAD_START_SECONDS = 0.03
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


@dataclass(eq=False)
class _Stream:
    topics: list[str]
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    partial: Partial | None = None
    # The latest revision that the page has been told of.
    announced: int = -1


@dataclass
class _Followed:
    """A topic that somebody follows. Its revision is None until the watcher has read it."""

    revision: int | None = None
    streams: set[_Stream] = field(default_factory=set)


class Streams:
    """One worker's open streams. Everything but the watcher runs on the event loop."""

    def __init__(self) -> None:
        self._topics: dict[str, _Followed] = {}
        self._open: dict[str, _Stream] = {}
        self._closed = False

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        self._watcher = Watcher(
            report=lambda changed: loop.call_soon_threadsafe(
                loop.call_later, _HEAD_START_SECONDS, self._publish, changed
            ),
            on_connect=lambda: loop.call_soon_threadsafe(self._read_all),
        )
        self._watcher.start()
        relay.listen(self._deliver)

    def close(self) -> None:
        self._closed = True
        self._watcher.stop()
        for stream in self._open.values():
            stream.wake.set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        query = scope["query_string"].decode("latin-1")
        try:
            topics = topics_in(query.removesuffix(_WITH_PARTIALS))
        except BadSignature:
            await _start(send, 403)
        else:
            if not settings.LIVE_STREAMS or len(self._open) >= settings.LIVE_STREAMS_PER_WORKER:
                await _start(send, 429)
            else:
                session_key = _session_key(scope) if query.endswith(_WITH_PARTIALS) else ""
                with self._following(topics, session_key) as stream:
                    await self._stream(stream, receive, send)
        await send({"type": "http.response.body"})

    async def _stream(self, stream: _Stream, receive: Receive, send: Send) -> None:
        await _start(send, 200)
        gone = asyncio.create_task(_disconnection(receive))
        gone.add_done_callback(lambda _: stream.wake.set())
        while not (gone.done() or self._closed):
            stream.wake.clear()
            if events := self._events(stream):
                await send({"type": "http.response.body", "body": events, "more_body": True})
            # Saying the same revision again is the heartbeat.
            heartbeat = asyncio.get_running_loop().call_later(_HEARTBEAT_SECONDS, stream.wake.set)
            await stream.wake.wait()
            heartbeat.cancel()
        gone.cancel()

    def _events(self, stream: _Stream) -> bytes:
        events, total = b"", self._total(stream.topics)
        partial, stream.partial = stream.partial, None
        if partial:
            events = b"event: partial\ndata: %b\n\n" % msgspec.json.encode(partial.html)
            total = max(total or 0, partial.revision)
        if total is None:
            return b""
        stream.announced = max(stream.announced, total)
        return events + b"data: %d\n\n" % stream.announced

    @contextmanager
    def _following(self, topics: list[str], session_key: str) -> Iterator[_Stream]:
        stream = _Stream(topics)
        follower = Follower(relay.worker, secrets.token_hex(8), session_key, topics)
        self._open[follower.stream] = stream
        for name in topics:
            if name not in self._topics:
                self._topics[name] = _Followed()
                self._watcher.read(name)
            self._topics[name].streams.add(stream)
        if session_key:
            relay.announce(follower)
        try:
            yield stream
        finally:
            if session_key:
                relay.announce(msgspec.structs.replace(follower, gone=True))
            del self._open[follower.stream]
            for name in topics:
                self._topics[name].streams.remove(stream)
                if not self._topics[name].streams:
                    del self._topics[name]

    def _total(self, topics: list[str]) -> int | None:
        """The sum of the topics' revisions, or None until the watcher has read them all."""
        revisions = (self._topics[name].revision for name in topics)
        known = [revision for revision in revisions if revision is not None]
        return sum(known) if len(known) == len(topics) else None

    def _deliver(self, partial: Partial) -> None:
        if stream := self._open.get(partial.stream):
            stream.partial = partial
            stream.wake.set()

    def _publish(self, changed: Revisions) -> None:
        for name, revision in changed.items():
            topic = self._topics.get(name)
            if topic and (topic.revision is None or revision > topic.revision):
                topic.revision = revision
                for stream in topic.streams:
                    total = self._total(stream.topics)
                    if total is not None and total > stream.announced:
                        stream.wake.set()

    def _read_all(self) -> None:
        for name in self._topics:
            self._watcher.read(name)


def _session_key(scope: Message) -> str:
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    return parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME, "")


async def _start(send: Send, status: int) -> None:
    await send({"type": "http.response.start", "status": status, "headers": _HEADERS})


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
