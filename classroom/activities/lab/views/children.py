"""A child's page for each stage, and what they do there."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from classroom.common.spreadsheets import csv_file
from classroom.people.access import StudentRequest, View, student_required
from classroom.people.following import follow_class
from games import live
from games.engine.thirty_eight.state import Mode
from games.engine.thirty_eight.strategies import VALUES
from games.tables.host import Unavailable
from games.tables.http import is_htmx, send_to

from .. import class_games, screens, seating
from ..forms import GameForm, PredictionForm, RankingForm, RunForm
from ..habits import SIDES, habits
from ..models import Lab, Stage
from ..strategies import OWN

_PAGES: dict[int, str] = {
    Stage.PLAY: "lab:play",
    Stage.TOTALS: "lab:totals",
    Stage.CARDS: "lab:cards",
    Stage.STRATEGIES: "lab:strategies",
}
_REFRESH_MS = 1000
# A whole class may be looking at the plot, and each refresh draws it again.
_PLOT_REFRESH_MS = 3000


class LabRequest(StudentRequest):
    lab: Lab
    feed: live.Feed


def stage_required(stage: Stage) -> Callable[[Callable[[LabRequest], HttpResponse]], View]:
    """Let a child in only once `stage` is revealed. Otherwise send them to the class's stage."""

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

            # A page refreshes with `at`, the stage it was drawn at, to move on with the class.
            moved_on = request.GET.get("at", str(lab.stage)) != str(lab.stage)
            is_paused = lab.school_class.paused and request.method == "POST"
            if stage > lab.stage or moved_on or is_paused:
                return send_to(request, reverse(_PAGES[lab.stage]))
            return view(request)

        return student_required(checked)

    return decorate


@require_safe
@stage_required(Stage.PLAY)
def home(request: LabRequest) -> HttpResponse:
    return redirect(_PAGES[request.lab.stage])


@require_safe
@stage_required(Stage.PLAY)
def play(request: LabRequest) -> HttpResponse:
    lab = request.lab
    return _page(
        request,
        Stage.PLAY,
        "play",
        prediction=request.lab.notebook_of(request.student).prediction,
        may_predict=_may_predict(request),
        unfinished=lab.unfinished_table_of(request.student),
        modes=[(mode, seating.waiting_tables(lab, mode)[:1]) for mode in Mode],
    )


@require_POST
@stage_required(Stage.PLAY)
def predict(request: LabRequest) -> HttpResponse:
    form = PredictionForm(request.POST)
    if not _may_predict(request):
        messages.info(request, _("It is too late to guess now."))
    elif not form.is_valid():
        messages.warning(request, _("Pick Under or Over."))
    else:
        with transaction.atomic():
            request.lab.notebooks.update_or_create(
                student=request.student, defaults={"prediction": form.cleaned_data["side"]}
            )
            live.touch(request.lab.school_class.activity_topic)
    return redirect("lab:play")


@require_POST
@stage_required(Stage.PLAY)
def start(request: LabRequest) -> HttpResponse:
    form = GameForm(request.POST)
    try:
        if not form.is_valid():
            raise Unavailable(_("Pick a game."))
        if _may_predict(request) and not request.lab.notebook_of(request.student).prediction:
            raise Unavailable(_("Make a guess first."))
        mode, computer = form.cleaned_data["mode"], form.cleaned_data["computer"]
        table = seating.sit_down(request.lab, request.student, mode, with_computer=computer)
    except Unavailable as reason:
        messages.warning(request, str(reason))
        return redirect("lab:play")
    return redirect(table)


@live.slow
@require_safe
@stage_required(Stage.TOTALS)
def totals(request: LabRequest) -> HttpResponse:
    prediction = request.lab.notebook_of(request.student).prediction
    shown = screens.totals(request.lab)
    return _page(request, Stage.TOTALS, "totals", prediction=prediction, **shown)


@live.slow
@require_safe
@stage_required(Stage.TOTALS)
def download(request: LabRequest) -> HttpResponse:
    return csv_file(_("38 Lab"), class_games.csv_rows(request.lab))


@require_safe
@stage_required(Stage.CARDS)
def cards(request: LabRequest) -> HttpResponse:
    mine = habits(request.lab, request.student).get(request.student.pk, {})
    by_side = [mine[side] for side in SIDES if side in mine]
    return _page(request, Stage.CARDS, "cards", habits=by_side)


@live.slow
@require_safe
@stage_required(Stage.STRATEGIES)
def strategies(request: LabRequest) -> HttpResponse:
    form = RunForm(lab=request.lab, student=request.student)
    if "mine" in request.GET and form.notebook.has_strategy:
        form.initial = {"first": OWN, "second": OWN}
    return _strategies_page(request, form)


@live.slow
@require_http_methods(["GET", "POST"])
@stage_required(Stage.STRATEGIES)
def run(request: LabRequest) -> HttpResponse:
    if request.method == "GET":  # A refused form's page, reloaded.
        return redirect("lab:strategies")
    form = RunForm(request.POST, lab=request.lab, student=request.student)
    if not form.is_valid():
        return _strategies_page(request, form)
    form.save()
    return redirect(reverse("lab:strategies", fragment="result"))


@require_http_methods(["GET", "POST"])
@stage_required(Stage.STRATEGIES)
def rank(request: LabRequest) -> HttpResponse:
    if request.method == "POST":
        _save_ranking(request)
        if not is_htmx(request):
            return redirect("lab:rank")
    ranking = request.lab.notebook_of(request.student).ranking
    return _page(
        request,
        Stage.STRATEGIES,
        "rank",
        ranking=ranking,
        places=[*ranking, *[None] * (len(VALUES) - len(ranking))],
        cards=[(value, ranking.index(value) + 1 if value in ranking else 0) for value in VALUES],
    )


@transaction.atomic
def _save_ranking(request: LabRequest) -> None:
    form = RankingForm(request.POST)
    if not form.is_valid():
        messages.warning(request, _("Pick a card from 1 to 10."))
        return
    notebooks = request.lab.notebooks.select_for_update()
    notebook, _new = notebooks.get_or_create(lab=request.lab, student=request.student)
    notebook.ranking = form.applied_to(notebook.ranking)
    notebook.save(update_fields=["ranking"])


def _strategies_page(request: LabRequest, form: RunForm) -> HttpResponse:
    against_class = request.GET.get("against") == "class"
    compared = screens.compared(request.lab, form.earlier, against_class=against_class)
    response = _page(
        request, Stage.STRATEGIES, "strategies", form=form, against_class=against_class, **compared
    )
    if form.errors:
        response.status_code = HTTPStatus.UNPROCESSABLE_ENTITY
    return response


def _page(request: LabRequest, stage: Stage, name: str, **context: Any) -> HttpResponse:
    lab = request.lab
    query = request.GET.dict() | {"at": str(lab.stage)}
    context |= {
        "lab": lab,
        "stage": stage,
        "tabs": [(revealed, reverse(_PAGES[revealed])) for revealed in lab.revealed],
        "feed": request.feed,
        "every": _PLOT_REFRESH_MS if stage == Stage.TOTALS else _REFRESH_MS,
        "partial": f"lab/child/_{name}.html",
        "url": reverse(f"lab:{name}", query=query),
    }
    return render(request, context["partial"] if is_htmx(request) else "lab/child.html", context)


def _may_predict(request: LabRequest) -> bool:
    """Until the child has seen a game end, their own or the class's."""
    lab = request.lab
    theirs = lab.tables.filter(seats__player=request.student.pk, seats__points__isnull=False)
    return lab.stage == Stage.PLAY and not theirs.exists()
