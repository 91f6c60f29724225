"""Every ownership check. What is not yours answers 404, so that it cannot be told to exist."""

from collections.abc import Callable
from functools import partial, wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from games import live
from games.tables.http import is_htmx, send_to

from . import devices
from .calls import follow_call, note_origin
from .models import Class, Group, Link, Student, Teacher, User


class TeacherRequest(HttpRequest):
    user: User
    teacher: Teacher
    # In place of the two above, in a view that is `substitute_allowed`.
    substitute: Link
    # Set by `child_in_care`. The page must then show nothing of the child's class or grades.
    is_specialist: bool


class StudentRequest(HttpRequest):
    user: User
    student: Student


View = Callable[..., HttpResponseBase]


def teacher_required(view: View) -> View:
    @wraps(view)
    def checked(request: TeacherRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # A teacher may pick up a child's device, so a page offers them the sign-in. A post or a
        # refresh could not be repeated after it.
        is_page = request.method == "GET" and not is_htmx(request)
        if not request.user.is_authenticated or (is_page and not request.user.is_teacher):
            return redirect_to_login(request.get_full_path(), "people:sign-in")
        if not request.user.is_teacher:
            raise Http404
        request.teacher = request.user.teacher
        return view(request, *args, **kwargs)

    return checked


def administrator_required(view: View) -> View:
    return _role_required(view, lambda teacher: teacher.is_administrator)


def leader_required(view: View) -> View:
    return _role_required(view, lambda teacher: teacher.is_leader)


def _role_required(view: View, has_role: Callable[[Teacher], bool]) -> View:
    @wraps(view)
    def checked(request: TeacherRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not has_role(request.teacher):
            raise Http404
        return view(request, *args, **kwargs)

    return teacher_required(checked)


def substitute_allowed(view: View) -> View:
    """For a teacher or today's substitute. Its page must show a substitute no grade."""
    for_teacher = teacher_required(view)

    @wraps(view)
    def checked(request: TeacherRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if link := devices.substitute_at(request):
            request.substitute = link
            return view(request, *args, **kwargs)
        return for_teacher(request, *args, **kwargs)

    return checked


def is_substitute(request: HttpRequest) -> bool:
    return hasattr(request, "substitute")


def student_required(view: View) -> View:
    """A child who asks for a page while the teacher is calling is taken to their table."""

    @wraps(view)
    def checked(request: StudentRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return redirect("/")
        if not request.user.is_student:
            raise Http404
        request.student = request.user.student
        if request.method == "GET" and (table_url := follow_call(request.student)):
            note_origin(request)
            return send_to(request, table_url)
        return view(request, *args, **kwargs)

    return checked


def follows_class(
    view: Callable[[TeacherRequest, Class, live.Feed], HttpResponse],
    *,
    guard: Callable[[View], View] = teacher_required,
) -> View:
    """For a teacher's live page. The view gets the class and its feed in place of `pk`."""

    @wraps(view)
    def follow(request: TeacherRequest, pk: int) -> HttpResponse:
        feed = live.follow([Class.activity_topic_of(pk)])
        school_class = own_class(request, pk)
        if live.unchanged(request, feed):
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        return view(request, school_class, feed)

    return guard(follow)


# The same, for a page that a substitute may open too.
follows_live_class = partial(follows_class, guard=substitute_allowed)


def own_class(request: TeacherRequest, pk: int) -> Class:
    """One of this teacher's classes. From here on the page tells the time in its zone."""
    if is_substitute(request):
        classes = Class.objects.filter(links=request.substitute)
    else:
        classes = request.teacher.classes.all()
    school_class = get_object_or_404(classes, pk=pk)
    timezone.activate(school_class.zone)
    return school_class


def own_student(request: TeacherRequest, pk: int) -> Student:
    student = get_object_or_404(Student.objects.select_related("user"), pk=pk)
    student.school_class = own_class(request, student.school_class_id)
    return student


def child_in_care(request: TeacherRequest, pk: int) -> Student:
    """One of this teacher's own, or one whom they have been given as a specialist."""
    student = get_object_or_404(Student.objects.select_related("user", "school_class"), pk=pk)
    request.is_specialist = not request.teacher.classes.filter(pk=student.school_class_id).exists()
    if request.is_specialist:
        get_object_or_404(Student.objects.supported_by(request.teacher), pk=pk)
    timezone.activate(student.school_class.zone)
    return student


def own_group(request: TeacherRequest, pk: int) -> Group:
    group = get_object_or_404(Group, pk=pk)
    group.school_class = own_class(request, group.school_class_id)
    return group
