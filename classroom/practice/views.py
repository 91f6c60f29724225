from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from classroom.learning.models import Day
from classroom.people.access import StudentRequest, student_required
from games.tables.host import Unavailable

from . import session


@require_safe
@student_required
def today(request: StudentRequest) -> HttpResponse:
    """The end of the day, or else the button that goes on with it."""
    student = request.student
    if session.plan_for(student) is None:
        return redirect("assignments:home")
    day = Day.under_way(student)
    page = "done" if day and day.is_over else "go_on"
    return render(request, f"practice/{page}.html", {"student": student, "day": day})


@require_POST
@student_required
def go(request: StudentRequest) -> HttpResponse:
    wishes = {wish: wish in request.GET for wish in ("together", "more")}
    try:
        table = session.go_on(request.student, request.GET.get("game", ""), **wishes)
    except Unavailable as reason:
        messages.warning(request, str(reason))
        return redirect("assignments:home")
    return redirect(table or "practice:today")
