"""How children get in: class code, name and secret, or a badge."""

from http import HTTPStatus

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from games import live
from games.tables.http import is_htmx, send_to

from .. import devices, throttle
from ..credentials import PICTURES, PICTURES_IN_A_SECRET
from ..models import Student
from ..models.students import student_topic


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("assignments:home" if request.user.is_student else "people:classes")
    if link := devices.substitute_at(request):
        return redirect("live_class:board", link.school_class_id)
    school_class = devices.remembered_class(request)
    if not school_class:
        return _ask_for_code(request)
    translation.activate(school_class.language)
    context = {"school_class": school_class, "students": school_class.students.by_short_name()}
    return render(request, "people/names.html", context)


def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return join(request, request.POST.get("code", ""))
    return _ask_for_code(request)


def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        school_class = throttle.find_class(request, code)
    except throttle.Throttled:
        response = _ask_for_code(request, code=code, throttled=True)
        response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response
    if not school_class:
        return _ask_for_code(request, code=code, unknown=True)
    return devices.remember_class(redirect("people:front"), school_class)


@sensitive_post_parameters()
def enter_secret(request: HttpRequest, pk: int) -> HttpResponse:
    school_class = devices.remembered_class(request)
    if not school_class or (request.user.is_authenticated and request.method != "POST"):
        return redirect("people:front")
    # A locked child's page waits for the teacher to unlock them, or to give them a new card.
    feed = live.follow([student_topic(pk), school_class.topic])
    student = school_class.students.select_related("user").filter(pk=pk).first()
    if not student:
        return redirect("people:front")
    translation.activate(student.site_language)
    tries = throttle.SecretTries(request, student)
    if is_htmx(request) and request.method == "GET":
        if not tries.must_wait:
            return send_to(request, request.path)
        return render(request, "people/_locked.html", {"tries": tries, "feed": feed})

    # Without JavaScript each tap is a request, which carries the taps before it.
    taps = [key for key in dict.fromkeys(request.POST.getlist("picture")) if key in PICTURES]
    guess = request.POST.get("passphrase", "")
    if len(taps) >= PICTURES_IN_A_SECRET:
        guess, taps = " ".join(taps), []
    if guess and tries.lets_in(guess):
        return devices.let_student_in(request, student)
    context = {
        "student": student,
        "feed": feed,
        "tries": tries,
        "locked": tries.must_wait,
        "pictures": PICTURES,
        "taps": taps,
        "slots": range(PICTURES_IN_A_SECRET),
        "missed": bool(guess),
    }
    return render(request, "people/secret.html", context)


@sensitive_post_parameters()
def show_badge(request: HttpRequest) -> HttpResponse:
    """A badge's token is in the URL's fragment, which only the page's script can see and post."""
    if request.method == "POST":
        token = request.POST.get("badge", "").replace("\0", "")
        students = Student.objects.filter(school_class__archived_at__isnull=True)
        if student := students.select_related("user", "school_class").filter(badge=token).first():
            throttle.trust_code(request, student.school_class)
            return devices.remember_class(
                devices.let_student_in(request, student), student.school_class
            )
    translation.activate(devices.language_of(request))
    return render(request, "people/badge.html", {"refused": request.method == "POST"})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    was_teacher = hasattr(request.user, "teacher")
    auth.logout(request)
    return redirect("people:sign-in" if was_teacher else "people:front")


def _ask_for_code(request: HttpRequest, **context: object) -> HttpResponse:
    translation.activate(devices.language_of(request))
    return render(request, "people/code.html", context)
