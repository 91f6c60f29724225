"""Windows's loop cannot run here, but the half of it that closes the listener can."""

import asyncio
import runpy
import socket
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from types import SimpleNamespace

import pytest

from classroom.hosting.server import windows
from tests.devices import run_to_end


class ResetOnce:
    """In place of `IocpProactor`: the first accept fails, and the next waits."""

    error = None

    def accept(self, listener):
        future = asyncio.get_running_loop().create_future()
        if error := self.error:
            self.error = None
            future.set_exception(error)
        return future


def windows_error(number):
    error = OSError(22, "As Windows reports it")
    error.winerror = number
    return error


def still_listens(proactor, error):
    async def serve():
        proactor.error = error
        loop = SimpleNamespace(
            _proactor=proactor,
            _accept_futures={},
            _debug=False,
            is_closed=lambda: False,
            call_soon=asyncio.get_running_loop().call_soon,
            call_exception_handler=lambda context: None,
        )
        with socket.create_server(("127.0.0.1", 0)) as listener:
            BaseProactorEventLoop._start_serving(loop, asyncio.Protocol, listener)
            for _ in range(10):
                await asyncio.sleep(0)
            return listener.fileno() != -1

    return run_to_end(serve())


@pytest.fixture
def our_proactor(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(asyncio, "IocpProactor", ResetOnce, raising=False)
        patch.setattr(asyncio, "ProactorEventLoop", lambda proactor: proactor, raising=False)
        return runpy.run_path(windows.__file__)["new_loop"]()


@pytest.mark.parametrize("error", [windows_error(64), ConnectionResetError()])
def test_a_reset_connection_does_not_stop_the_listener(our_proactor, error):
    assert still_listens(our_proactor, error)


def test_any_other_error_is_left_to_asyncio_which_closes_the_listener(our_proactor):
    assert not still_listens(our_proactor, windows_error(6))
