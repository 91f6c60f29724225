"""Running Django on a request that has arrived whole, in a thread or in another process."""

import asyncio
import io
import logging
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from django.core.handlers.wsgi import WSGIHandler

logger = logging.getLogger(__name__)

SLOW_THREADS = 4
_HANDOVER_SECONDS = 30


class Request(msgspec.Struct):
    environ: dict[str, str]
    body: bytes


class Reply(msgspec.Struct):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


def plain_reply(status: int, text: str) -> Reply:
    body = f"{text}\n".encode()
    headers = [(b"Content-Type", b"text/plain"), (b"Cache-Control", b"no-store")]
    return Reply(status, [*headers, (b"Content-Length", b"%d" % len(body))], body)


_NOT_FINISHED = plain_reply(503, "The server could not finish that. Try again.")


def answer(django: WSGIHandler, request: Request) -> Reply:
    reply = Reply(500, [], b"")

    def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
        reply.status = int(status[:3])
        reply.headers = [
            (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
        ]

    streams = {"wsgi.input": io.BytesIO(request.body), "wsgi.errors": sys.stderr}
    response: Any = django({**request.environ, **streams}, start_response)
    try:
        reply.body = b"".join(response)
    finally:
        response.close()
    if reply.status not in (204, 304) and "Content-Length" not in response:
        reply.headers.append((b"Content-Length", b"%d" % len(reply.body)))
    return reply


class ThreadLane:
    """Answers requests in threads of this process."""

    def __init__(self, django: WSGIHandler, threads: int) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="django")

    async def __call__(self, request: Request) -> Reply:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._threads, answer, self._django, request)
        except Exception:
            logger.exception("A request was not answered.")
            return _NOT_FINISHED


class ProcessLane:
    """Hands requests to the slow worker, which runs `take_requests` on a loopback port.

    Threads would not do: a busy one holds the interpreter's lock, and every query of every move
    in the same process then waits 5 ms to get it back.
    """

    def __init__(self, port: int) -> None:
        self._port = port

    async def __call__(self, request: Request) -> Reply:
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
            try:
                writer.write(msgspec.msgpack.encode(request))
                writer.write_eof()
                return msgspec.msgpack.decode(await reader.read(), type=Reply)
            finally:
                writer.close()
        except (OSError, msgspec.DecodeError):
            return _NOT_FINISHED


def take_requests(django: WSGIHandler, listener: socket.socket) -> None:
    while True:
        try:
            peer, _ = listener.accept()
            with peer, peer.makefile("rb") as incoming:
                peer.settimeout(_HANDOVER_SECONDS)
                request = msgspec.msgpack.decode(incoming.read(), type=Request)
                peer.sendall(msgspec.msgpack.encode(answer(django, request)))
        except Exception:  # The thread has to outlive any one request.
            logger.exception("A slow request was not answered.")
