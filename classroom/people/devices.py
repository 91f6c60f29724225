"""What a browser remembers between sign-ins. No cookie here lets anyone in by itself."""

import re
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse

from .credentials import new_token
from .models import Class, Student, User

_CLASS_COOKIE = "class"
_TEACHER_COOKIE = "teacher_device"
_CHILDREN_COOKIE = "children"
# Enough for a cart of laptops that goes round a school.
_CLASSES_REMEMBERED = 30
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


def remember_child(request: HttpRequest, response: HttpResponse, student: Student) -> HttpResponse:
    """Mark this as a device that the child's class uses. It keeps the last child of each class."""
    children = _last_children(request)
    children.pop(student.school_class_id, None)
    children[student.school_class_id] = student.pk
    pairs = [f"{class_pk}-{pk}" for class_pk, pk in children.items()]
    return _set(response, _CHILDREN_COOKIE, ".".join(pairs[-_CLASSES_REMEMBERED:]))


def last_child_of(request: HttpRequest, school_class: Class) -> int | None:
    """Who of this class last signed in here, if anyone did who is still in it."""
    pk = _last_children(request).get(school_class.pk)
    return pk if pk and school_class.students.filter(pk=pk).exists() else None


def _last_children(request: HttpRequest) -> dict[int, int]:
    cookie = request.get_signed_cookie(_CHILDREN_COOKIE, default=None) or ""
    return {int(class_pk): int(pk) for class_pk, pk in re.findall(r"(\d+)-(\d+)", cookie)}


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
