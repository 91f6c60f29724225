"""An event loop for Windows whose listener outlives a connection that is reset as it arrives.

asyncio's own closes the listening socket after any failed accept, and the process then runs on
without answering: https://github.com/python/cpython/issues/93821. Its other loop does not, but can
hold only 512 connections.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

# ERROR_NETNAME_DELETED, which Python does not count as a `ConnectionError`.
_PEER_HAS_GONE = 64


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[Any]], listener: socket.socket
) -> Any:
    """The next connection whose other end is still there."""
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            gone = getattr(error, "winerror", None) == _PEER_HAS_GONE
            if not (gone or isinstance(error, ConnectionError)) or listener.fileno() == -1:
                raise


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
