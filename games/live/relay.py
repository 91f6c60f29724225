"""Carries notes between one machine's workers: who follows a topic, and partials for them.

Any note may be lost. The page then hears of the revision, and fetches its partial as usual.
"""

import asyncio
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec

# A worker reads the first of its pair, and every worker writes to the second.
Mailbox = tuple[socket.socket, socket.socket]

_MAILBOX_BYTES = 1024 * 1024
_NOTE_BYTES = 64 * 1024


class Follower(msgspec.Struct, tag=True, array_like=True):
    """A stream that takes partials, from when it opens until it is `gone`."""

    worker: int
    stream: str
    session_key: str
    topics: list[str]
    gone: bool = False


class Partial(msgspec.Struct, tag=True, array_like=True):
    stream: str
    revision: int
    html: str


_DECODER = msgspec.msgpack.Decoder(Follower | Partial)


def mailboxes(workers: int) -> list[Mailbox]:
    """None on Windows, which has no such sockets."""
    if sys.platform == "win32":
        return []
    pairs = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(workers)]
    for inbox, outbox in pairs:
        inbox.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _MAILBOX_BYTES)
        outbox.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _MAILBOX_BYTES)
    return pairs


class Relay:
    """Carries nothing until it has joined the others."""

    def __init__(self) -> None:
        self.worker = 0
        # Each topic's latest follower. Any other page that follows the same seat has to fetch.
        self.followers: dict[str, Follower] = {}
        self._mailboxes: Sequence[Mailbox] = ()
        self._buffer = memoryview(bytearray(_NOTE_BYTES))

    def join(self, mailboxes: Sequence[Mailbox], worker: int) -> None:
        self._mailboxes, self.worker = mailboxes, worker

    def listen(self, deliver: Callable[[Partial], None]) -> None:
        if self._mailboxes:
            inbox = self._mailboxes[self.worker][0]
            asyncio.get_running_loop().add_reader(inbox, self._receive, inbox, deliver)

    def announce(self, follower: Follower) -> None:
        for worker in range(len(self._mailboxes)):
            self.send(worker, follower)

    def send(self, worker: int, note: Follower | Partial) -> None:
        data = msgspec.msgpack.encode(note)
        if len(data) <= _NOTE_BYTES:
            with suppress(OSError):  # The mailbox is full.
                self._mailboxes[worker][1].send(data, socket.MSG_DONTWAIT)

    def _receive(self, inbox: socket.socket, deliver: Callable[[Partial], None]) -> None:
        with suppress(BlockingIOError):
            while size := inbox.recv_into(self._buffer, 0, socket.MSG_DONTWAIT):
                note = _DECODER.decode(self._buffer[:size])
                if isinstance(note, Partial):
                    deliver(note)
                else:
                    self._update_followers(note)

    def _update_followers(self, follower: Follower) -> None:
        for topic in follower.topics:
            if not follower.gone:
                self.followers[topic] = follower
            elif (known := self.followers.get(topic)) and known.stream == follower.stream:
                del self.followers[topic]


relay = Relay()
