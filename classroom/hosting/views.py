import sys
from http import HTTPStatus

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.http import require_safe

from . import write_lock
from .health import disk_is_full, read


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """200 when work can be kept. If the database does not answer, `server_error` gives the 503."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT COUNT(*) FROM django_migrations")
    if read().damaged:
        return HttpResponse("The database is damaged.\n", content_type="text/plain", status=503)
    if disk_is_full():
        return HttpResponse("The disk is full.\n", content_type="text/plain", status=503)
    if not write_lock.is_free():
        # The gateway asks again for a few seconds, and then gives the 503.
        return HttpResponse(status=HTTPStatus.TOO_EARLY)
    return HttpResponse("ok\n", content_type="text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """Says plainly that nothing was saved when the disk is full or the database is away."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    # Rendered without the request, whose user and messages would need the database.
    page = render_to_string("hosting/unavailable.html", {"saving": request.method == "POST"})
    return HttpResponse(page, status=503, headers={"Retry-After": "5"})
