"""A form that is sent twice in a row was meant only once."""

from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from .access import View

DOUBLE_CLICK = timedelta(seconds=10)
_LAST_DELETION = "last_deletion"


def deletes(view: View) -> View:
    """Where the second click finds nothing left to delete, follow `redirect_both_clicks`."""

    @wraps(view)
    def once(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except Http404:
            if url := request.session.get(_LAST_DELETION, {}).get(request.path):
                return redirect(url)
            raise

    return once


def redirect_both_clicks(request: HttpRequest, to: str, *args: int) -> HttpResponse:
    """Call it before deleting, since the second click may come before the first is answered."""
    response = redirect(to, *args)
    request.session[_LAST_DELETION] = {request.path: response["Location"]}
    request.session.save()
    return response
