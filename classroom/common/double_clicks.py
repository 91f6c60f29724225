"""A form that is sent twice was meant only once.

`{% csrf_token %}` gives each form a random stamp. The first request with that stamp and those
values acts and leaves a `Receipt`, from which any other, on whatever worker, gets the same answer.
"""

import secrets
from collections.abc import Callable, Mapping
from datetime import timedelta
from http import HTTPStatus

from django import template
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.defaulttags import CsrfTokenNode
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django_htmx.http import HttpResponseClientRedirect

from games.tables.locks import claim

from .models import Receipt

# Built in to every template, so that no form can be left out.
register = template.Library()

STAMP = "form_stamp"
_REMEMBERED = timedelta(hours=1)

_Handler = Callable[[HttpRequest], HttpResponse]


def answer_once(get_response: _Handler) -> _Handler:
    """Goes outside the session's middleware, to see the cookies that a sign-in sets."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or STAMP not in request.POST:
            return get_response(request)
        response = _once(request, get_response, _key(request, _browser(request.COOKIES)))
        # Signing in or out changes the cookies, and a second click may already carry the new ones.
        cookies = request.COOKIES | {name: each.value for name, each in response.cookies.items()}
        if _browser(cookies) != _browser(request.COOKIES) and _leaves_the_page(request, response):
            _remember(_key(request, _browser(cookies)), response)
        return response

    return middleware


def _once(request: HttpRequest, act: _Handler, key: str) -> HttpResponse:
    with claim(key) as is_ours:
        if not is_ours:
            # Waiting here would hold a thread. The server's gateway waits, and then asks again.
            return HttpResponse(status=HTTPStatus.TOO_EARLY)
        if receipt := Receipt.objects.filter(key=key, expires_at__gt=timezone.now()).first():
            return _repeat(**receipt.answer)
        response = act(request)
        if _leaves_the_page(request, response):
            _remember(key, response)
        return response


def _remember(key: str, response: HttpResponse) -> None:
    answer = {
        "status": response.status_code,
        "url": response.get("Location") or response["HX-Redirect"],
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
    }
    Receipt(key=key, answer=answer, expires_at=timezone.now() + _REMEMBERED).save()


def _repeat(status: int, url: str, cookies: list[str]) -> HttpResponse:
    redirect = HttpResponseClientRedirect if status == HTTPStatus.OK else HttpResponseRedirect
    response = redirect(url, status=status)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response


def _leaves_the_page(request: HttpRequest, response: HttpResponse) -> bool:
    """A page that stays keeps its stamp, and may well mean the same thing again."""
    return ("HX-Redirect" if "HX-Request" in request.headers else "Location") in response


def _browser(cookies: Mapping[str, str]) -> list[str]:
    """An answer can hold a sign-in, so only the browser that earned it may have it again."""
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return [cookies.get(name, "") for name in names]


def _key(request: HttpRequest, sender: object) -> str:
    files = [(each.name, each.size) for _name, many in request.FILES.lists() for each in many]
    sent = (sender, request.get_full_path(), sorted(request.POST.lists()), files)
    return salted_hmac(__name__, ascii(sent), algorithm="sha256").hexdigest()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's own tag, and a stamp that tells this copy of the form from every other."""
    token = CsrfTokenNode().render(context)
    return format_html('{}<input type="hidden" {}>', token, stamp())


@register.simple_tag
def stamp() -> str:
    """Attributes for a button that leaves the table, whose form has no stamp to slow its moves."""
    return format_html('name="{}" value="{}"', STAMP, secrets.token_urlsafe(16))
