from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from classroom.people.access import StudentRequest, student_required
from games.tables.host import Unavailable
from games.tables.http import next_path

from .. import playing
from ..models import Player


@require_POST
@student_required
def play(request: StudentRequest) -> HttpResponse:
    try:
        return redirect(playing.deal_in(request.student, request.GET.get("game", "")))
    except Unavailable as reason:
        messages.info(request, str(reason))
        return redirect("assignments:home")


@require_POST
@student_required
def vote(request: StudentRequest, number: int) -> HttpResponse:
    if (call := request.GET.get("call")) not in Player.Call.values:
        raise Http404
    playing.vote(request.student, number, call)
    return redirect(next_path(request) or "assignments:home")
