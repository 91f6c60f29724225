"""Reading requests and redirecting them, with or without htmx."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect


@lru_cache(maxsize=4096)
def url_for(name: str, *args: object) -> str:
    """`reverse`, for the addresses that every move asks for again."""
    return reverse(name, args=args)


def next_path(request: HttpRequest) -> str:
    """The request's `next`, if it is a path on this site, or else ""."""
    path = request.POST.get("next") or request.GET.get("next", "")
    return path if is_on_site(path) else ""


def is_on_site(path: str) -> bool:
    # Without the slash, `redirect` would take it for the name of a view.
    return path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)


def is_htmx(request: HttpRequest) -> bool:
    # As `request.htmx`, which would first parse every other header.
    return request.META.get("HTTP_HX_REQUEST") == "true"


def send_to(request: HttpRequest, url: str) -> HttpResponse:
    """Take the whole page elsewhere, even from a request for a part of it."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)
