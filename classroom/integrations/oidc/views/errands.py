"""Sending someone to a provider, and remembering what for."""

from enum import StrEnum, auto
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _

from classroom.people import devices

from .. import client
from ..claims import Refused
from ..models import Provider

_KEY = "oidc_errand"


class Errand(StrEnum):
    SIGN_IN = auto()
    INVITATION = auto()
    CONNECT = auto()
    TEST = auto()


def set_out(
    request: HttpRequest, provider: Provider, errand: Errand, detail: str = ""
) -> HttpResponse:
    """`detail` is the page to come back to, or the invitation's token. May raise `Refused`."""
    url = client.begin(request, provider)
    request.session[_KEY] = [errand, detail]
    if request.method == "GET":
        return redirect(url)
    # The policy's `form-action` would stop a form's redirect to another site.
    response = render(request, "integrations/oidc/onward.html", {"provider": provider, "url": url})
    response["Refresh"] = f"0; url={url}"
    return response


def is_out(request: HttpRequest) -> bool:
    return _KEY in request.session


def take(request: HttpRequest) -> tuple[Errand, str]:
    errand, detail = request.session.pop(_KEY, [Errand.SIGN_IN, ""])
    return Errand(errand), detail


def turn_away(
    request: HttpRequest, refusal: Refused | None = None, again: str = ""
) -> HttpResponse:
    """A child's words, with the cause beneath for whoever comes to help."""
    context = {
        "cause": refusal or _("This way of signing in is turned off."),
        "not_known": refusal and not isinstance(refusal, client.Failed),
        "again": again,
    }
    status = HTTPStatus.FORBIDDEN if refusal else HTTPStatus.GONE
    with translation.override(devices.language_of(request)):
        return render(request, "integrations/oidc/refused.html", context, status=status)
