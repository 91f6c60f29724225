from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from classroom.activities.talks.running import start_talk
from classroom.people.access import (
    TeacherRequest,
    follows_live_class,
    own_class,
    substitute_allowed,
    teacher_required,
)
from classroom.people.models import Class
from games import live
from games.tables.http import is_htmx, send_to

from .. import running
from ..missed import most_missed
from ..models import Rally
from ..race import Race
from ..timetable import ROUNDS, Phase

# While answers or votes come in. Asking is cheaper than announcing each of them.
_REDRAWN_EVERY_MS = 500


@live.slow
@require_POST
@substitute_allowed
def start(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    running.start(school_class, in_teams="teams" in request.POST)
    return redirect("rally:projector", pk)


@require_POST
@substitute_allowed
def end(request: TeacherRequest, pk: int) -> HttpResponse:
    running.end(own_class(request, pk))
    return redirect("rally:projector", pk)


@require_safe
@follows_live_class
def projector(request: TeacherRequest, school_class: Class, feed: live.Feed) -> HttpResponse:
    """What the room sees. It is given nothing about any one child."""
    rally = Rally.objects.filter(pk=school_class.pk).first()
    if rally is None:
        return send_to(request, reverse("live_class:board", args=[school_class.pk]))
    running.end_if_due(rally)
    moment = rally.moment
    is_busy = moment.phase in (Phase.PLAY, Phase.VOTE)
    context = {
        "school_class": school_class,
        "feed": feed,
        "moment": moment,
        "rounds": ROUNDS,
        "race": Race(rally, moment),
        "redraw_ms": _REDRAWN_EVERY_MS if is_busy else moment.milliseconds_left,
    }
    translation.activate(school_class.language)
    template = "rally/_projector.html" if is_htmx(request) else "rally/projector.html"
    return render(request, template, context)


@live.slow
@require_http_methods(["GET", "HEAD", "POST"])
@teacher_required
def missed(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    rally = get_object_or_404(Rally, pk=pk)
    things = most_missed(rally)
    if chosen := next((one for one in things if one.skill == request.POST.get("skill")), None):
        start_talk(school_class, chosen.deal())
        return redirect("talks:lead", pk)
    context = {"school_class": school_class, "rally": rally, "things": things}
    return render(request, "rally/missed.html", context)
