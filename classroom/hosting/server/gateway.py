"""The ASGI app: streams stay on the event loop, and all else goes to Django once it has arrived."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from classroom.hosting.server.lanes import SLOW_THREADS, Reply, Request, ThreadLane, plain_reply
from games.live.feeds import STREAM_PATH
from games.live.slow_views import is_slow
from games.live.streams import Message, Receive, Send, Streams

_SECONDS_BETWEEN_TRIES = 0.1
# Long enough to sit out a busy moment, and well short of the 10 s after which a move fails.
_HEALTH_SECONDS = 5


class Gateway:
    def __init__(self, django: WSGIHandler) -> None:
        self.streams = Streams()
        # SQLite has one writer, so more threads only fight. With PostgreSQL they overlap waits.
        self.quick_lane = ThreadLane(django, 1 if connection.vendor == "sqlite" else 4)
        # `serve` swaps this for a lane to its slow worker.
        self.slow_lane: Callable[[Request], Awaitable[Reply]] = ThreadLane(django, SLOW_THREADS)
        self._saved_posts = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif scope["path"] == STREAM_PATH:
            await self.streams(scope, receive, send)
        elif request := await _read(scope, receive):
            answer = self._check_health if scope["path"] == "/healthz" else self._answer
            reply = await answer(scope["path"], request)
            await send(
                {"type": "http.response.start", "status": reply.status, "headers": reply.headers}
            )
            await send({"type": "http.response.body", "body": reply.body})

    async def _answer(self, path: str, request: Request) -> Reply:
        """A view that has to wait answers 425, and is asked again. So waiting holds no thread."""
        lane = self.slow_lane if is_slow(path) else self.quick_lane
        while (reply := await lane(request)).status == HTTPStatus.TOO_EARLY:
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
        if request.environ["REQUEST_METHOD"] == "POST" and reply.status < HTTPStatus.BAD_REQUEST:
            self._saved_posts += 1
        return reply

    async def _check_health(self, path: str, request: Request) -> Reply:
        """Timed here, since the check may be queued behind moves that are waiting for a lock."""
        earlier = self._saved_posts
        try:
            return await asyncio.wait_for(self._answer(path, request), _HEALTH_SECONDS)
        except TimeoutError:
            if self._saved_posts > earlier:
                return plain_reply(200, "Busy, but saving.")
            return plain_reply(503, "The database is locked, or does not answer.")

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self.streams.start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self.streams.close()
        await send({"type": "lifespan.shutdown.complete"})


async def _read(scope: Message, receive: Receive) -> Request | None:
    """The whole request, so that a sender who stalls holds no thread. None if they gave up."""
    environ = _environ(scope)
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    length = int(environ.get("CONTENT_LENGTH", 0))
    body = bytearray()
    more = True
    while more and length <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        length = max(length, len(body))
        more = message.get("more_body", False)
    # Django sees the length of a body that is too long, and answers with a page that says so.
    environ["CONTENT_LENGTH"] = str(length)
    return Request(environ, bytes(body) if length <= limit else b"")


def _environ(scope: Message) -> dict[str, str]:
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # It could pass for the header with a hyphen that a proxy vouches for.
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        if key not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            key = f"HTTP_{key}"
        text = value.decode("latin-1")
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + separator + text if key in environ else text
    return environ
