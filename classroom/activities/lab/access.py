"""The one gate that keeps a stage from children until the teacher has revealed it."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.people.access import StudentRequest, View, student_required
from classroom.people.following import follow_class
from games import live
from games.tables.http import send_to

from .models import Lab, Stage

PAGES = {
    Stage.PLAY: "lab:play",
    Stage.TOTALS: "lab:totals",
    Stage.CARDS: "lab:cards",
    Stage.STRATEGIES: "lab:strategies",
}


class LabRequest(StudentRequest):
    lab: Lab
    feed: live.Feed


def revealed(stage: Stage) -> Callable[[Callable[[LabRequest], HttpResponse]], View]:
    """Let a child in once `stage` is revealed. Otherwise send them to where the class is."""

    def decorate(view: Callable[[LabRequest], HttpResponse]) -> View:
        @wraps(view)
        def checked(request: LabRequest) -> HttpResponse:
            student, school_class = request.student, request.student.school_class
            # The later stages show only a child's own work, which others' moves do not change.
            moves = [school_class.activity_topic] if stage <= Stage.TOTALS else []
            request.feed = follow_class(student, *moves)
            if live.unchanged(request, request.feed):
                return HttpResponse(status=HTTPStatus.NO_CONTENT)

            labs = Lab.objects.select_related("school_class")
            lab = labs.filter(pk=school_class.pk, is_open=True).first()
            if lab is None:
                messages.info(request, _("The 38 Lab is closed."))
                return send_to(request, reverse("assignments:home"))
            student.school_class, request.lab = lab.school_class, lab

            # A page's refreshes say which stage the class was at, and it moves on with the class.
            moved_on = request.GET.get("at", str(lab.stage)) != str(lab.stage)
            held = lab.school_class.paused and request.method == "POST"
            if stage > lab.stage or moved_on or held:
                return send_to(request, newest_page(lab))
            return view(request)

        return student_required(checked, comes_back_to="lab:home")

    return decorate


def newest_page(lab: Lab) -> str:
    return reverse(PAGES[Stage(lab.stage)])
