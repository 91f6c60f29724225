"""A child's page for each stage, and what they do there."""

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
from games import live
from games.engine.thirty_eight.state import Mode
from games.engine.thirty_eight.strategies import VALUES
from games.tables.host import Unavailable
from games.tables.http import is_htmx

from .. import class_games, screens, seating
from ..access import PAGES, LabRequest, newest_page, revealed
from ..forms import GameForm, PredictionForm, RankingForm, RunForm
from ..habits import SIDES, habits
from ..models import Notebook, Stage
from ..strategies import OWN

_EVERY_MS = 1000
# A whole class may be looking at the plot, and each look draws it again.
_PLOT_EVERY_MS = 3000


@require_safe
@revealed(Stage.PLAY)
def home(request: LabRequest) -> HttpResponse:
    return redirect(newest_page(request.lab))


@require_safe
@revealed(Stage.PLAY)
def play(request: LabRequest) -> HttpResponse:
    lab = request.lab
    return _page(
        request,
        Stage.PLAY,
        "play",
        prediction=_notebook(request).prediction,
        may_predict=_may_predict(request),
        unfinished=seating.unfinished_game(lab, request.student),
        modes=[(mode, seating.waiting_tables(lab, mode)[:1]) for mode in Mode],
    )


@require_POST
@revealed(Stage.PLAY)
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
@revealed(Stage.PLAY)
def start(request: LabRequest) -> HttpResponse:
    form = GameForm(request.POST)
    try:
        if not form.is_valid():
            raise Unavailable(_("Pick a game."))
        if _may_predict(request) and not _notebook(request).prediction:
            raise Unavailable(_("Make a guess first."))
        mode, computer = form.cleaned_data["mode"], form.cleaned_data["computer"]
        table = seating.sit_down(request.lab, request.student, mode, with_computer=computer)
    except Unavailable as reason:
        messages.warning(request, str(reason))
        return redirect("lab:play")
    return redirect(table)


@live.slow
@require_safe
@revealed(Stage.TOTALS)
def totals(request: LabRequest) -> HttpResponse:
    prediction = _notebook(request).prediction
    return _page(
        request, Stage.TOTALS, "totals", prediction=prediction, **screens.totals(request.lab)
    )


@live.slow
@require_safe
@revealed(Stage.TOTALS)
def download(request: LabRequest) -> HttpResponse:
    return csv_file(_("38 Lab"), class_games.csv_rows(class_games.finished_games(request.lab)))


@require_safe
@revealed(Stage.CARDS)
def cards(request: LabRequest) -> HttpResponse:
    mine = habits(request.lab, request.student).get(request.student.pk, {})
    return _page(
        request, Stage.CARDS, "cards", habits=[mine[side] for side in SIDES if side in mine]
    )


@live.slow
@require_safe
@revealed(Stage.STRATEGIES)
def strategies(request: LabRequest) -> HttpResponse:
    form = RunForm(lab=request.lab, student=request.student)
    if "mine" in request.GET and form.notebook.has_strategy:
        form.initial = {"first": OWN, "second": OWN}
    return _strategies_page(request, form)


@live.slow
@require_http_methods(["GET", "POST"])
@revealed(Stage.STRATEGIES)
def run(request: LabRequest) -> HttpResponse:
    if request.method == "GET":  # A refused form's page, reloaded.
        return redirect("lab:strategies")
    form = RunForm(request.POST, lab=request.lab, student=request.student)
    if not form.is_valid():
        return _strategies_page(request, form, HTTPStatus.UNPROCESSABLE_ENTITY)
    form.save()
    return redirect(reverse("lab:strategies", fragment="result"))


@require_http_methods(["GET", "POST"])
@revealed(Stage.STRATEGIES)
def rank(request: LabRequest) -> HttpResponse:
    if request.method == "POST":
        _rank(request)
        if not is_htmx(request):
            return redirect("lab:rank")
    ranking = _notebook(request).ranking
    return _page(
        request,
        Stage.STRATEGIES,
        "rank",
        ranking=ranking,
        places=[*ranking, *[None] * (len(VALUES) - len(ranking))],
        cards=[(value, ranking.index(value) + 1 if value in ranking else 0) for value in VALUES],
    )


@transaction.atomic
def _rank(request: LabRequest) -> None:
    form = RankingForm(request.POST)
    if not form.is_valid():
        messages.warning(request, _("Pick a card from 1 to 10."))
        return
    notebooks = request.lab.notebooks.select_for_update()
    notebook, _new = notebooks.get_or_create(lab=request.lab, student=request.student)
    notebook.ranking = form.applied_to(notebook.ranking)
    notebook.save(update_fields=["ranking"])


def _strategies_page(
    request: LabRequest, form: RunForm, status: int = HTTPStatus.OK
) -> HttpResponse:
    against_class = request.GET.get("against") == "class"
    compared = screens.compared(request.lab, form.earlier, against_class=against_class)
    response = _page(
        request, Stage.STRATEGIES, "strategies", form=form, against_class=against_class, **compared
    )
    response.status_code = status
    return response


def _page(request: LabRequest, stage: Stage, name: str, **context: Any) -> HttpResponse:
    lab = request.lab
    query = request.GET.dict() | {"at": str(lab.stage)}
    context |= {
        "lab": lab,
        "stage": stage,
        "tabs": [(each, reverse(PAGES[each])) for each in lab.revealed],
        "feed": request.feed,
        "every": _PLOT_EVERY_MS if stage == Stage.TOTALS else _EVERY_MS,
        "partial": f"lab/child/_{name}.html",
        "url": reverse(f"lab:{name}", query=query),
    }
    return render(request, context["partial"] if is_htmx(request) else "lab/child.html", context)


def _notebook(request: LabRequest) -> Notebook:
    return request.lab.notebooks.filter(student=request.student).first() or Notebook()


def _may_predict(request: LabRequest) -> bool:
    """Until the child has seen a game end, their own or the class's."""
    lab = request.lab
    theirs = lab.tables.filter(seats__player=request.student.pk, seats__points__isnull=False)
    return lab.stage == Stage.PLAY and not theirs.exists()
