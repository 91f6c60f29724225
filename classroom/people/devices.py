"""What a browser remembers between sign-ins. Neither cookie lets anyone in by itself."""

from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse

from .credentials import new_token
from .models import Class, User

_CLASS_COOKIE = "class"
_TEACHER_COOKIE = "teacher_device"
_LIFETIME = timedelta(days=365)


def hand_to(request: HttpRequest, user: User) -> None:
    """Sign this user in, keeping nothing of whoever had the device before."""
    if request.user.is_authenticated:
        auth.logout(request)
    auth.login(request, user)


def remember_class(response: HttpResponse, school_class: Class) -> HttpResponse:
    # Signed, or the cookie would be a way to guess codes without being counted.
    return _set(response, _CLASS_COOKIE, school_class.code)


def remembered_class(request: HttpRequest) -> Class | None:
    code = request.get_signed_cookie(_CLASS_COOKIE, default=None)
    return Class.objects.current().filter(code=code).first() if code else None


def remember_teacher(response: HttpResponse, user: User) -> HttpResponse:
    return _set(response, _TEACHER_COOKIE, new_token(), salt=user.username)


def teachers_device(request: HttpRequest, username: str) -> str:
    """This browser's token if that teacher was the last to sign in on it, or else ""."""
    return request.get_signed_cookie(_TEACHER_COOKIE, default="", salt=username) or ""


def _set(response: HttpResponse, name: str, value: str, salt: str = "") -> HttpResponse:
    response.set_signed_cookie(
        name,
        value,
        salt=salt,
        max_age=_LIFETIME,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
