"""The processes that answer requests.

A new process imports this module before Django is set up, so whatever needs a model is imported
inside a function. `lifeline` is a pipe to the parent. A worker writes to it once it is ready, and
exits when it closes, which it does however the parent ends.
"""

import gc
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection

import uvicorn
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from . import lanes
from .protocol import LimitedProtocol

GRACE_SECONDS = 1
# Longer than browsers and proxies usually keep an idle connection, so that they close it first.
_KEEP_ALIVE_SECONDS = 330
# A tenth of an ordinary process's share of a busy core. Much less, as under SCHED_IDLE, and a busy
# host signs no teacher in, and leaves SQLite's write lock with a thread that does not get to run.
# Much more, and thirty teachers signing in hold up every move.
SLOW_NICENESS = 10


def run_web(
    lifeline: Connection,
    listener: socket.socket,
    slow_port: int,
    worker_count: int,
    mailboxes: Sequence[tuple[socket.socket, socket.socket]],
    worker_number: int,
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from classroom.asgi import application
    from games.live.relay import relay

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            _report_ready(lifeline)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # uvicorn waits for responses to end before it tells the app, and streams never do.
            application.streams.close()
            await super().shutdown(sockets)

    # Several workers on Windows get the selector loop, which lacks the bug that windows.py fixes.
    alone_on_windows = sys.platform == "win32" and worker_count == 1
    relay.join(mailboxes, worker_number)
    application.slow_lane = lanes.ProcessLane(slow_port)
    server = Server(
        uvicorn.Config(
            application,
            http=LimitedProtocol,
            loop="classroom.hosting.server.windows:new_loop" if alone_on_windows else "auto",
            ws="none",
            lifespan="on",
            workers=worker_count,  # On Windows, uvicorn must know whether the socket is shared.
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.PUBLIC_URL),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        )
    )

    def leave_with_parent() -> None:
        _wait_until_closed(lifeline)
        server.should_exit = True
        time.sleep(GRACE_SECONDS)
        os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    server.run([listener])
    os._exit(0)  # Without waiting for the interpreter to take itself apart.


def run_slow(lifeline: Connection, listener: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django = get_wsgi_application()
    from classroom.hosting import chores
    from classroom.integrations import has_lti

    _report_ready(lifeline)
    if hasattr(os, "nice"):
        os.nice(SLOW_NICENESS)
    # One of these threads may hold SQLite's write lock, and waits this long after each query.
    sys.setswitchinterval(0.0005)
    threading.Thread(target=chores.do_forever, daemon=True).start()
    if has_lti():
        from classroom.integrations.lti import courier

        threading.Thread(target=courier.run_forever, daemon=True).start()
    for _ in range(lanes.SLOW_THREADS):
        threading.Thread(target=lanes.take_requests, args=(django, listener), daemon=True).start()
    _wait_until_closed(lifeline)
    os._exit(0)


def _report_ready(lifeline: Connection) -> None:
    get_resolver().reverse_dict  # noqa: B018  (imports the views now, not in the first request)
    # What is loaded by now stays for good, and need not be walked in every full collection.
    gc.freeze()
    # By default a collection comes in the middle of every request, and finds its objects in use.
    gc.set_threshold(20_000)
    with suppress(OSError):
        lifeline.send_bytes(b"ready")


def _wait_until_closed(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
