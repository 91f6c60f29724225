from collections.abc import Callable

from csp.constants import HEADER
from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

Handler = Callable[[HttpRequest], HttpResponse]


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
