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
        key = _receipt_key(request, request.COOKIES)
        response = _act_or_repeat(request, get_response, key)
        # Signing in or out changes the cookies, and a second click may already carry the new ones.
        new_cookies = {name: cookie.value for name, cookie in response.cookies.items()}
        new_key = _receipt_key(request, request.COOKIES | new_cookies)
        if new_key != key and _leaves_the_page(request, response):
            _remember(new_key, response)
        return response

    return middleware


def _act_or_repeat(request: HttpRequest, act: _Handler, key: str) -> HttpResponse:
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
    """Only a redirect is repeated. A page that stays has the same stamp for its next post."""
    return ("HX-Redirect" if "HX-Request" in request.headers else "Location") in response


def _receipt_key(request: HttpRequest, cookies: Mapping[str, str]) -> str:
    # An answer can hold a sign-in, so only the browser that earned it may have it again.
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    browser = [cookies.get(name, "") for name in names]
    files = [(file.name, file.size) for _field, many in request.FILES.lists() for file in many]
    sent = (browser, request.get_full_path(), sorted(request.POST.lists()), files)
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
