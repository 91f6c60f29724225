"""An assignment's plain link, for Google Classroom or anywhere else. It lets nobody in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.people import devices
from classroom.people.access import StudentRequest, student_required

from ..agenda import Task, due_in_words
from ..standings import standing


@require_safe
def follow(request: HttpRequest, pk: int) -> HttpResponseBase:
    if not request.user.is_authenticated:
        return devices.remember_destination(redirect("people:front"), request.path)
    if request.user.is_teacher:
        return redirect("assignments:detail", pk)
    return _go_to_game(request, pk)


@student_required
def _go_to_game(request: StudentRequest, pk: int) -> HttpResponse:
    student, school_class = request.student, request.student.school_class
    assignment = school_class.assignments.filter(pk=pk).first()
    so_far = standing(assignment, student) if assignment else None
    if not (assignment and so_far and so_far.playable):
        messages.info(request, _("That game is not open now."))
        return redirect("assignments:home")
    if so_far.open_table_id:
        return redirect("tables:table", so_far.open_table_id)
    # Opening a game takes a post, which the page sends by itself where there is nothing to choose.
    context = {
        "task": Task(assignment, so_far, due_in_words(so_far.due_at, school_class.zone)),
        "at_once": so_far.owed and not (assignment.allows_classmates or school_class.paused),
    }
    return render(request, "assignments/link.html", context)
