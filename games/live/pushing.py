"""Sending a page its new partial, which costs a third of what its asking for it would."""

import logging
import re
from collections.abc import Callable
from functools import cache
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string

from .relay import Partial, relay

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]

_REVISION = re.compile(r'data-revision="(\d+)"')


class _Refresh(HttpRequest):
    """What the page would have sent, as far as a partial's view can tell."""

    def __init__(self, session_key: str, view: View) -> None:
        super().__init__()
        self.method, self.view = "GET", view
        self.COOKIES[settings.SESSION_COOKIE_NAME] = session_key
        self.META["HTTP_HX_REQUEST"] = "true"


def push(topic: str, view: View) -> None:
    """If a page on this machine follows the topic, call the view as whoever is signed in there.

    The view checks access as for any request. Only a partial is sent: for any other answer,
    the page asks for itself.
    """
    if (follower := relay.followers.get(topic)) is None:
        return
    try:
        response = _with_middleware()(_Refresh(follower.session_key, view))
    except Exception:  # The caller's own work is done, and must not fail for another's page.
        logger.exception("A partial was not pushed.")
        return
    html = response.content.decode()
    if response.status_code == HTTPStatus.OK and (revision := _REVISION.search(html)):
        relay.send(follower.worker, Partial(follower.stream, int(revision[1]), html))


@cache
def _with_middleware() -> View:
    def call_view(request: Any) -> Any:
        return request.view(request)

    handler: View = call_view
    for name in reversed(settings.LIVE_PUSH_MIDDLEWARE):
        handler = import_string(name)(handler)
    return handler
