"""Where a child finds classmates to play an assignment with."""

from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.standings import standing
from classroom.people.access import StudentRequest, student_required
from classroom.people.following import follow_class
from games import live
from games.tables.host import Unavailable
from games.tables.http import is_htmx, send_to

from .. import joining
from ..roll import Roll


@require_safe
@student_required
def show(request: StudentRequest, pk: int) -> HttpResponse:
    student, school_class = request.student, request.student.school_class
    assignment = get_object_or_404(school_class.assignments, pk=pk)
    feed = follow_class(student, school_class.activity_topic)
    if live.unchanged(request, feed):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)

    roll = Roll(assignment)
    so_far = roll.standings[student.pk]
    if not so_far.assigned:
        raise Http404
    if not so_far.playable:
        messages.info(request, _("That game is not open now."))
    if not (so_far.playable and assignment.allows_classmates):
        return send_to(request, reverse("assignments:home"))
    if so_far.open_table_id:
        return send_to(request, reverse("tables:table", args=[so_far.open_table_id]))
    context = {
        "feed": feed,
        "assignment": assignment,
        "paused": school_class.paused,
        "tables": joining.open_tables(roll),
        "alone": not roll.signed_in - {student.pk},
    }
    template = "live_class/_lobby.html" if is_htmx(request) else "live_class/lobby.html"
    return render(request, template, context)


@require_POST
@student_required
def join(request: StudentRequest, pk: int, table_id: int | None = None) -> HttpResponse:
    assignment = get_object_or_404(request.student.school_class.assignments, pk=pk)
    try:
        return redirect(joining.join(assignment, request.student, table_id))
    except Unavailable as error:
        so_far = standing(assignment, request.student)
        if not so_far.assigned:
            raise Http404 from None
        messages.info(request, str(error))
        return redirect("live_class:lobby", pk) if so_far.playable else redirect("assignments:home")
