"""What a browser remembers between sign-ins. No cookie here lets anyone in by itself."""

import re
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation

from .credentials import new_token
from .models import Class, Link, Student, User

_CLASS_COOKIE = "class"
_TEACHER_COOKIE = "teacher_device"
_STUDENTS_COOKIE = "children"
_DESTINATION_COOKIE = "destination"
_SUBSTITUTE_KEY = "substitute"
# Enough for a cart of laptops that goes round a school.
_CLASSES_REMEMBERED = 30
_LIFETIME = timedelta(days=365)
_TIME_TO_SIGN_IN = timedelta(minutes=15)


def hand_to(request: HttpRequest, user: User) -> None:
    """Sign this user in, keeping nothing of whoever had the device before."""
    if request.user.is_authenticated or _SUBSTITUTE_KEY in request.session:
        auth.logout(request)
    auth.login(request, user)


def hand_to_substitute(request: HttpRequest, link: Link) -> None:
    auth.logout(request)
    request.session[_SUBSTITUTE_KEY] = link.token
    request.session.set_expiry(link.ends_at)


def substitute_link(token: str) -> Link | None:
    link = Link.objects.find(token, Link.Kind.SUBSTITUTE)
    return link if link and link.school_class and not link.school_class.archived_at else None


def substitute_at(request: HttpRequest) -> Link | None:
    """The link that this browser came in by, for as long as it works."""
    token = request.session.get(_SUBSTITUTE_KEY)
    link = substitute_link(token) if token else None
    return link if link and link.is_for_today else None


def let_student_in(request: HttpRequest, student: Student) -> HttpResponse:
    """Sign the child in, and go on to the link that they were following, if any."""
    hand_to(request, student.user)
    destination = request.get_signed_cookie(_DESTINATION_COOKIE, None, max_age=_TIME_TO_SIGN_IN)
    response = redirect(destination or "people:front")
    if destination:
        response.delete_cookie(_DESTINATION_COOKIE, samesite="Lax")
    return remember_student(request, response, student)


def remember_destination(response: HttpResponse, path: str) -> HttpResponse:
    """In a cookie, since signing in takes several pages, and a badge opens a tab of its own."""
    return _set_cookie(response, _DESTINATION_COOKIE, path, lifetime=_TIME_TO_SIGN_IN)


def language_of(request: HttpRequest) -> str:
    """For a page that does not know yet who is reading it."""
    known = remembered_class(request)
    return known.language if known else translation.get_language_from_request(request)


def remember_class(response: HttpResponse, school_class: Class) -> HttpResponse:
    # Signed, or the cookie would be a way to guess codes without being counted.
    return _set_cookie(response, _CLASS_COOKIE, school_class.code)


def remembered_class(request: HttpRequest) -> Class | None:
    code = request.get_signed_cookie(_CLASS_COOKIE, default=None)
    return Class.objects.current().filter(code=code).first() if code else None


def remember_student(
    request: HttpRequest, response: HttpResponse, student: Student
) -> HttpResponse:
    """Mark this as a device that the child's class uses. It keeps the last child of each class."""
    students = _last_students(request)
    students.pop(student.school_class_id, None)
    students[student.school_class_id] = student.pk
    pairs = [f"{class_pk}-{pk}" for class_pk, pk in students.items()]
    return _set_cookie(response, _STUDENTS_COOKIE, ".".join(pairs[-_CLASSES_REMEMBERED:]))


def last_student_of(request: HttpRequest, school_class: Class) -> int | None:
    """Who of this class last signed in here, if anyone did who is still in it."""
    pk = _last_students(request).get(school_class.pk)
    return pk if pk and school_class.students.filter(pk=pk).exists() else None


def _last_students(request: HttpRequest) -> dict[int, int]:
    cookie = request.get_signed_cookie(_STUDENTS_COOKIE, default=None) or ""
    return {int(class_pk): int(pk) for class_pk, pk in re.findall(r"(\d+)-(\d+)", cookie)}


def let_teacher_in(request: HttpRequest, user: User, then: str = "") -> HttpResponse:
    """Sign the teacher in, mark the browser as theirs, and go on to `then` or their classes."""
    hand_to(request, user)
    response = redirect(then or "people:classes")
    return _set_cookie(response, _TEACHER_COOKIE, new_token(), salt=user.username)


def teachers_device(request: HttpRequest, username: str) -> str:
    """This browser's token if that teacher was the last to sign in on it, or else ""."""
    return request.get_signed_cookie(_TEACHER_COOKIE, default="", salt=username) or ""


def _set_cookie(
    response: HttpResponse, name: str, value: str, salt: str = "", lifetime: timedelta = _LIFETIME
) -> HttpResponse:
    response.set_signed_cookie(
        name,
        value,
        salt=salt,
        max_age=lifetime,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
