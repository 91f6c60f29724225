import logging
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

logger = logging.getLogger(__name__)


class _Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class NoStoreMiddleware(_Middleware):
    """Devices are shared, so the Back button must never bring back the last child's page."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response["Cache-Control"] = "no-store"
        return response


class DatabaseTroubleMiddleware(_Middleware):
    """Says plainly that nothing was saved when the disk is full or the database is away."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database failed.", exc_info=error)
        # Rendered without the request, whose user and messages would need the database.
        page = render_to_string("hosting/unavailable.html", {"saving": request.method == "POST"})
        return HttpResponse(page, status=503, headers={"Retry-After": "5"})


class RequestSizeMiddleware(_Middleware):
    """Explains the limit to whoever went over it. The server has already dropped the body."""

    def process_view(
        self, request: HttpRequest, *view_and_arguments: object
    ) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if not length.isdecimal() or int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return None
        return HttpResponse(render_to_string("hosting/too_large.html"), status=413)
