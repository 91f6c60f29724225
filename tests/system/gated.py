"""Settings with which a request makes the file named in its `X-Gate`, and waits until it goes."""

from pathlib import Path

from tests.servers import wait_for
from tests.settings import *  # noqa: F403
from tests.settings import MIDDLEWARE

MIDDLEWARE.append(f"{__name__}.gate")


def gate(get_response):
    def middleware(request):
        if name := request.headers.get("X-Gate"):
            Path(name).touch()
            wait_for(lambda: not Path(name).exists(), 60)
        return get_response(request)

    return middleware
