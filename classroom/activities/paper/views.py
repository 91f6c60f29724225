import secrets
from http import HTTPStatus

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from classroom.activities.talks.forms import DIFFICULTIES, RandomDealForm, last_skill, math_name
from classroom.activities.talks.ways import best_way
from classroom.assignments.presets import presets_for, skill_presets
from classroom.people.access import TeacherRequest, own_class, teacher_required
from games import live
from games.tables.models.session import game_choices

from .cards import DeckForm

_DEALS_A_SHEET = 8
_LAST_SHEET = 9999


def _new_sheet_number() -> int:
    return secrets.randbelow(_LAST_SHEET) + 1


class WorksheetForm(RandomDealForm):
    sheet = forms.IntegerField(label=_("Sheet number"), min_value=1, max_value=_LAST_SHEET)


@require_safe
@teacher_required
def index(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    initial = {"sheet": _new_sheet_number(), "arithmetic": last_skill(school_class)}
    context = {
        "school_class": school_class,
        "deck_form": DeckForm(auto_id="deck-%s"),
        # A game with more to print has its own list of links.
        "games": [
            (game, title, [f"paper/{game}/_links.html", "paper/_links.html"])
            for game, title in game_choices()
        ],
        "form": WorksheetForm(initial=initial),
    }
    return render(request, "paper/index.html", context)


@require_safe
@teacher_required
def rules(request: TeacherRequest, pk: int, game: str) -> HttpResponse:
    context = {"school_class": own_class(request, pk), "title": _title(game)}
    return render(request, f"paper/{game}/rules.html", context)


@require_safe
@teacher_required
def guide(request: TeacherRequest, pk: int, game: str) -> HttpResponse:
    practiced = {code for preset in presets_for(game) for code in preset.standards}
    context = {
        "school_class": own_class(request, pk),
        "title": _title(game),
        "standards": sorted(practiced),
        "has_skills": bool(practiced and skill_presets(game)),
    }
    return render(request, f"paper/{game}/guide.html", context)


@require_safe
@teacher_required
def score_sheet(request: TeacherRequest, pk: int) -> HttpResponse:
    context = {"school_class": own_class(request, pk)}
    return render(request, "paper/thirty-eight/score_sheet.html", context)


@live.slow
@require_safe
@teacher_required
def worksheet(request: TeacherRequest, pk: int) -> HttpResponse:
    """The address holds all that decides the deals, so a reprint is the same sheet."""
    form = WorksheetForm(request.GET)
    context = {"school_class": own_class(request, pk), "form": form}
    if not form.is_valid():
        return render(request, "paper/worksheet.html", context, status=HTTPStatus.BAD_REQUEST)
    chosen = form.cleaned_data
    deals = form.deals(_DEALS_A_SHEET, str(chosen["sheet"]))
    context |= {
        "title": _title(chosen["game"]),
        "arithmetic": math_name(deals[0]),
        "difficulty": DIFFICULTIES[chosen["difficulty"]],
        "signs": [operation.symbol for operation in chosen["arithmetic"].operations],
        "sheet": chosen["sheet"],
        "another_sheet": _new_sheet_number(),
        "answers": [best_way(deal) for deal in deals],
    }
    return render(request, "paper/worksheet.html", context)


def _title(game: str) -> str:
    if (title := dict(game_choices()).get(game)) is None:
        raise Http404
    return title
