from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django_htmx.http import HttpResponseClientRedirect

from . import sign_ins
from .models import Student

Handler = Callable[[HttpRequest], HttpResponse]


def student_settings(get_response: Handler) -> Handler:
    """Speak a child's language and tell their class's time, for this request only."""

    def middleware(request: HttpRequest) -> HttpResponse:
        language, zone = settings.LANGUAGE_CODE, None
        # Every request needs its user, so this replaces Django's slower lazy one.
        request.user = get_user(request)
        student: Student | None = getattr(request.user, "student", None)
        if student:
            language, zone = student.site_language, student.school_class.zone
            sign_ins.keep_signed_in(request, student)
        with translation.override(language), timezone.override(zone):
            return get_response(request)

    return middleware


def signed_out_htmx(get_response: Handler) -> Handler:
    """Take the whole page to sign in, where htmx would swap that page into a part of this one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        turned_away = response.status_code in (302, 403, 404)
        if turned_away and "HX-Request" in request.headers and request.user.is_anonymous:
            # Without `next`, which would lead back to a partial.
            return HttpResponseClientRedirect(response.get("Location", "/").partition("?")[0])
        return response

    return middleware
