"""A form that is sent twice was meant only once.

`{% csrf_token %}` gives each form a random stamp. The first request with that stamp and those
values takes out a `Receipt`; any other waits for it, on whatever worker, and gets the same answer.
"""

import json
import time
from collections.abc import Callable, Mapping
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_htmx.http import HttpResponseClientRedirect

from games.tables.prepared import Lookup

from .models import Receipt

STAMP = "form_stamp"
DOUBLE_CLICK = timedelta(seconds=10)
_REMEMBERED = timedelta(hours=1)
# After this long the first request is taken to have died with its process.
_PATIENCE = timedelta(minutes=1)
_SECONDS_BETWEEN_LOOKS = 0.05

# Every answer in daily practice runs these, and the ORM would take longer than the database.
_RECEIPT = Lookup(Receipt.objects.all(), "pk")
_INSERT = "INSERT INTO people_receipt (key, answer, expires_at) VALUES (%s, %s, %s)"
_CLAIM = f"{_INSERT} ON CONFLICT (key) DO NOTHING"
_REMEMBER = f"""{_INSERT}
    ON CONFLICT (key) DO UPDATE SET answer = excluded.answer, expires_at = excluded.expires_at"""

_Handler = Callable[[HttpRequest], HttpResponse]


def answer_once(get_response: _Handler) -> _Handler:
    """Goes outside the session's middleware, to see the cookies that a sign-in sets."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or STAMP not in request.POST:
            return get_response(request)
        key = _key(request, _browser(request.COOKIES))
        response = _once(request, get_response, key, _REMEMBERED)
        # Signing in or out changes the cookies, and a second click may already carry the new ones.
        cookies = request.COOKIES | {name: each.value for name, each in response.cookies.items()}
        if _browser(cookies) != _browser(request.COOKIES) and _leaves_the_page(request, response):
            _remember(_key(request, _browser(cookies)), response, _REMEMBERED)
        return response

    return middleware


def _once(request: HttpRequest, act: _Handler, key: str, lifetime: timedelta) -> HttpResponse:
    if earlier := _claim(key):
        return earlier
    is_answered = False
    try:
        response = act(request)
        if _leaves_the_page(request, response):
            _remember(key, response, lifetime)
            is_answered = True
        return response
    finally:
        if not is_answered:
            Receipt.objects.filter(key=key, answer={}).delete()


def _claim(key: str) -> HttpResponse | None:
    """The answer that this form has had, or None once it is this request's turn to act on it."""
    while True:
        # Looked for first, so that a request that waits does not keep taking the write lock.
        receipt = _RECEIPT.first(key)
        if receipt is None:
            if _write(_CLAIM, key, {}, _PATIENCE):
                return None
        elif receipt.expires_at <= timezone.now():
            Receipt.objects.filter(key=key).clear_expired()
        elif receipt.answer:
            return _repeat(**receipt.answer)
        else:
            time.sleep(_SECONDS_BETWEEN_LOOKS)


def _remember(key: str, response: HttpResponse, lifetime: timedelta) -> None:
    answer = {
        "status": response.status_code,
        "url": response.get("Location") or response["HX-Redirect"],
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
    }
    _write(_REMEMBER, key, answer, lifetime)


def _write(sql: str, key: str, answer: Mapping[str, object], lifetime: timedelta) -> bool:
    expires_at = connection.ops.adapt_datetimefield_value(timezone.now() + lifetime)
    with connection.cursor() as cursor:
        cursor.execute(sql, [key, json.dumps(answer), expires_at])
        return bool(cursor.rowcount)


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
