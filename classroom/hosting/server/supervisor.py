"""Starts the workers, replaces any that dies, and stops them."""

import logging
import multiprocessing
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import wait

from django.core.management import CommandError

from games.live import relay

from . import workers

logger = logging.getLogger(__name__)

BACKLOG = 2048
_OPEN_FILES = 10_000
_RESTART_SECONDS = 0.5


class _Worker:
    def __init__(self, run: Callable[..., None], *arguments: object) -> None:
        self._run = run
        self._arguments = arguments

    def start(self) -> None:
        # Not forked: Windows cannot, and a child must not inherit a database connection.
        context = multiprocessing.get_context("spawn")
        self.lifeline, theirs = context.Pipe()
        self.process = context.Process(target=self._run, args=(theirs, *self._arguments))
        with theirs:
            self.process.start()

    def wait_until_ready(self) -> None:
        try:
            self.lifeline.recv_bytes()
        except (EOFError, OSError):
            raise CommandError("A worker could not start. Its error is above.") from None


def supervise(listener: socket.socket, web_workers: int, on_ready: Callable[[], None]) -> None:
    """Serve until KeyboardInterrupt."""
    _allow_many_connections()
    with (
        socket.create_server(("127.0.0.1", 0), backlog=1024) as slow_listener,
        _listener_per_worker(web_workers, listener) as listeners,
    ):
        slow_port = slow_listener.getsockname()[1]
        mailboxes = relay.mailboxes(web_workers)
        team = [
            _Worker(workers.run_web, own, slow_port, web_workers, mailboxes, number)
            for number, own in enumerate(listeners)
        ]
        team.append(_Worker(workers.run_slow, slow_listener))
        started = []
        try:
            for worker in team:
                worker.start()
                started.append(worker)
            for worker in team:
                worker.wait_until_ready()
            on_ready()
            while True:
                _restart_dead_workers(team)
        finally:
            _stop(started)


@contextmanager
def _listener_per_worker(count: int, listener: socket.socket) -> Iterator[list[socket.socket]]:
    """Linux spreads connections evenly over the sockets that share a port.

    From a single socket, one worker takes nearly all that come while it is idle, and keeps them.
    The port was claimed without this option, so a second server is still refused it.
    """
    listeners = [listener] * count
    with ExitStack() as opened:
        if sys.platform == "linux":
            with suppress(OSError):  # A sandbox may not allow it.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
                for number in range(1, count):
                    own = socket.create_server(
                        listener.getsockname(), backlog=BACKLOG, reuse_port=True
                    )
                    listeners[number] = opened.enter_context(own)
                    own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield listeners


def _restart_dead_workers(team: list[_Worker]) -> None:
    # The timeout is for Windows, where Ctrl+C does not interrupt a wait.
    ended = wait([worker.process.sentinel for worker in team], timeout=1)
    for worker in team:
        if worker.process.sentinel in ended:
            time.sleep(_RESTART_SECONDS)
            logger.error("A worker ended with code %s. Starting another.", worker.process.exitcode)
            worker.lifeline.close()
            worker.start()


def _stop(team: list[_Worker]) -> None:
    """One group after the other: the web workers may still be waiting on the slow one."""
    deadline = time.monotonic() + workers.GRACE_SECONDS
    for group in (team[:-1], team[-1:]):
        for worker in group:
            worker.lifeline.close()
        for worker in group:
            if worker.process.pid is not None:
                worker.process.join(max(deadline - time.monotonic(), 0))
                worker.process.kill()
                worker.process.join()


def _allow_many_connections() -> None:
    """Each page holds two connections, and the usual limit is 1,024 on Linux, 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
