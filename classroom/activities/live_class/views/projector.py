"""The page for the whole room to see. It names no child, and shows no card, miss or score."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from classroom.assignments.standings import Status, standings
from classroom.people.access import TeacherRequest, follows_live_class
from classroom.people.links import site_url
from classroom.people.models import Class
from games import live
from games.tables.http import is_htmx

from ..house import todays_house
from .board import chosen_assignment


@live.slow
@require_safe
@follows_live_class
def show(request: TeacherRequest, school_class: Class, feed: live.Feed) -> HttpResponse:
    students = list(school_class.students.all())
    assignment = chosen_assignment(request, school_class)
    found = standings([assignment], students).values() if assignment else ()
    owed = [own for own in found if own.assigned and own.status != Status.EXCUSED]
    context = {
        "school_class": school_class,
        "feed": feed,
        "url": request.path + (f"?assignment={assignment.pk}" if assignment else ""),
        "address": site_url(request).removeprefix("https://").removeprefix("http://"),
        "join_url": site_url(request, reverse("people:join", args=[school_class.code])),
        "only_this_network": settings.LAN_ONLY,
        "only_this_computer": not settings.SITE_URL,
        "signed_in": sum(student.is_signed_in for student in students),
        "house": todays_house(school_class),
        "assignment": assignment,
        "games_wanted": sum(own.games_required for own in owed),
        "games_done": sum(own.games_done for own in owed),
    }
    template = "live_class/_projector.html" if is_htmx(request) else "live_class/projector.html"
    translation.activate(school_class.language)
    return render(request, template, context)
