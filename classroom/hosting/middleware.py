import zlib
from collections.abc import Callable
from typing import Any

from csp.constants import HEADER
from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string

from games.tables.http import is_htmx

Handler = Callable[[HttpRequest], HttpResponse]

_GZIP_WITH_8_KB_WINDOW = 16 + 13


class Compression(GZipMiddleware):
    """Django's, but quick and light for a table's partial, which is sent after every move.

    That holds no token, so it does without the padding that guards one against BREACH.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        match = request.resolver_match
        at_table = match and match.app_name == "tables" and is_htmx(request)
        accepted = "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        if not (at_table and accepted and isinstance(response, HttpResponse) and response.content):
            return super().process_response(request, response)
        # Setting up zlib's usual 256 KB takes longer than compressing these 5.
        packer = zlib.compressobj(level=1, wbits=_GZIP_WITH_8_KB_WINDOW, memLevel=5)
        response.content = packer.compress(response.content) + packer.flush()
        response["Content-Length"] = len(response.content)
        response["Content-Encoding"] = "gzip"
        return response


def content_security_policy(get_response: Handler) -> Handler:
    """django-csp's own middleware writes the same policy afresh, twice, for every response."""
    policy = build_policy()

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Django's debugging pages have inline styles and scripts.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response.setdefault(HEADER, policy)
        return response

    return middleware


def no_store(get_response: Handler) -> Handler:
    """Devices are shared, so the Back button must never bring back the last child's page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Cache-Control"] = "no-store"
        return response

    return middleware


def request_size(get_response: Handler) -> Handler:
    """Explain the limit to whoever went over it. The server has already dropped the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return HttpResponse(render_to_string("hosting/too_large.html"), status=413)
        return get_response(request)

    return middleware
