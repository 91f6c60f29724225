"""Seat everyone: a preview that the teacher can change, and the press that starts the tables."""

from collections.abc import Mapping
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from classroom.assignments.access import own_assignment
from classroom.assignments.models import Assignment
from classroom.people.access import TeacherRequest, is_substitute, substitute_allowed
from games.tables.http import is_htmx

from .. import seating
from ..forms import METHODS, SeatingForm, places_in
from ..pairing import Method
from ..roll import Roll, companions
from .board import board_url


@require_http_methods(["GET", "HEAD", "POST"])
@substitute_allowed
def seat_everyone(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    others = [] if "alone" in request.GET else companions(assignment)
    roll = Roll(assignment, others)
    fresh = seating.Wishes(present=roll.expected)
    if request.method != "POST" or not (assignment.allows_classmates and roll.students):
        return _preview(request, assignment, roll, fresh)

    form = SeatingForm(request.POST)
    if not form.is_valid() or form.cleaned_data["method"] not in _methods(request):
        problem = _("That plan could not be read, so here is a new one. Nobody has been seated.")
        return _preview(request, assignment, roll, fresh, problem=problem)
    wishes = form.wishes(roll, assignment.seats)
    if not form.cleaned_data["start"]:
        return _preview(request, assignment, roll, wishes, picked=form.first_pick)
    if not roll.students.keys() & set(wishes.present):
        problem = _("Check at least one student who is here.")
        return _preview(request, assignment, roll, wishes, problem=problem)

    done = seating.seat_everyone(assignment, wishes, others)
    # With the resumed tables counted, a second press gives the same number as the first.
    count = len(done.plan) + len(done.resumed)
    text = ngettext(
        "Everyone is seated, at %(count)d table.", "Everyone is seated, at %(count)d tables.", count
    )
    messages.success(request, text % {"count": count})
    return redirect(board_url(assignment.school_class_id, assignment.pk))


def _methods(request: TeacherRequest) -> Mapping[str, object]:
    """Tables made by score would show a substitute who scores alike."""
    return {Method.RANDOM.value: METHODS[Method.RANDOM]} if is_substitute(request) else METHODS


def _preview(
    request: TeacherRequest,
    assignment: Assignment,
    roll: Roll,
    wishes: seating.Wishes,
    *,
    picked: int | None = None,
    problem: str = "",
) -> HttpResponse:
    proposal = seating.Seating(assignment, roll, wishes)
    size = assignment.seats
    places = places_in(proposal.plan, size)
    # Somebody has come or gone, so the chosen seat may no longer be the same child's.
    if proposal.plan != [table for table in wishes.plan or [] if table]:
        picked = None
    seats = [
        (place, roll.students.get(child), roll.assignments.get(child))
        for place, child in enumerate(places)
    ]
    context = {
        "school_class": assignment.school_class,
        "assignment": assignment,
        "board_url": board_url(assignment.school_class_id, assignment.pk),
        "others": [own for own in dict.fromkeys(roll.assignments.values()) if own != assignment],
        "students": roll.students.values(),
        "awaited": roll.students.keys() - roll.signed_in - proposal.present,
        "methods": _methods(request).items(),
        "wishes": wishes,
        "seating": proposal,
        "places": places,
        "tables": [seats[first : first + size] for first in range(0, len(seats), size)],
        "picked": picked,
        "problem": problem,
    }
    template = "live_class/_seating.html" if is_htmx(request) else "live_class/seating.html"
    status = HTTPStatus.UNPROCESSABLE_ENTITY if problem else HTTPStatus.OK
    return render(request, template, context, status=status)
