"""The live board: the teacher's view of the room."""

from django.db.models import Max, Q
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from classroom.assignments.models import Assignment
from classroom.people.access import TeacherRequest, follows_live_class, is_substitute
from classroom.people.models import Class
from games import live
from games.tables.http import is_htmx

from ..room import Room


# A refresh costs several moves' worth of work, and a child's move should never wait for it.
@live.slow
@require_safe
@follows_live_class
def show(request: TeacherRequest, school_class: Class, feed: live.Feed) -> HttpResponse:
    assignment = chosen_assignment(request, school_class)
    chosen_id = assignment.pk if assignment else None
    context = {
        "school_class": school_class,
        "feed": feed,
        "warns_live": True,  # of guessing, inside its region and not under the tabs
        "url": board_url(school_class.pk, chosen_id),
        "assignment": assignment,
        "assignments": school_class.assignments.filter(_is_open() | Q(pk=chosen_id)).reverse(),
        "room": Room(school_class, assignment, names_skills=not is_substitute(request)),
    }
    template = "live_class/_board.html" if is_htmx(request) else "live_class/board.html"
    return render(request, template, context)


def board_url(class_id: int, assignment_id: int | None) -> str:
    query = {"assignment": assignment_id} if assignment_id else None
    return reverse("live_class:board", args=[class_id], query=query)


def chosen_assignment(request: HttpRequest, school_class: Class) -> Assignment | None:
    """The one in the address, or else the open one that was last played or set."""
    asked = request.GET.get("assignment", "")
    assignments = school_class.assignments.all()
    if asked.isdecimal() and len(asked) < 19 and (found := assignments.filter(pk=asked).first()):
        return found
    last_used = Coalesce(Max("games__table__created_at"), "opens_at")
    return assignments.filter(_is_open()).alias(last_used=last_used).order_by("last_used").last()


def _is_open() -> Q:
    return Q(opens_at__lte=timezone.now(), closed_at__isnull=True)
