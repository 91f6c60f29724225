from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from classroom.people.access import TeacherRequest, follows_class, own_class, teacher_required
from classroom.people.models import Class
from games import live
from games.tables.http import is_htmx

from . import running
from .deals import offered_turns
from .forms import HardTurnForm, RandomDealForm, TypedDealForm, last_skill, math_name
from .models import NumberTalk
from .ways import Findings, best_way


@live.slow
@require_http_methods(["GET", "HEAD", "POST"])
@teacher_required
def start(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    last = school_class.talks.order_by("pk").last()
    initial = {"arithmetic": last_skill(school_class)}
    if last:
        initial = {"game": last.game, "arithmetic": last.deal.skill or last.deal.arithmetic.value}
    source = request.POST.get("source")
    posted = {source: request.POST}
    forms: dict[str, RandomDealForm | TypedDealForm | HardTurnForm] = {
        "random": RandomDealForm(posted.get("random"), initial=initial, auto_id="random-%s"),
        "typed": TypedDealForm(posted.get("typed"), initial=initial, auto_id="typed-%s"),
        "hard": HardTurnForm(posted.get("hard"), school_class=school_class),
    }
    if source in forms and forms[source].is_valid():
        running.start_talk(school_class, forms[source].deal())
        return redirect("talks:lead", pk)
    context = {
        "school_class": school_class,
        "forms": forms,
        "hard_deals": [
            (deal, turn, math_name(deal)) for deal, turn in offered_turns(school_class).items()
        ],
        "is_running": last is not None and last.ended_at is None,
    }
    return render(request, "talks/start.html", context)


@require_safe
@follows_class
def lead(request: TeacherRequest, school_class: Class, feed: live.Feed) -> HttpResponse:
    """The teacher's own page, which names children and shows what the room cannot see yet."""
    context = {"feed": feed, "school_class": school_class}
    if talk := school_class.talks.running().first():
        findings = Findings(talk)
        context |= _context(talk, findings, ways=True, best=True)
        context |= {"unanswered": findings.unanswered, "passers": findings.passers}
    return render(request, "talks/_lead.html" if is_htmx(request) else "talks/lead.html", context)


@require_safe
@follows_class
def projector(request: TeacherRequest, school_class: Class, feed: live.Feed) -> HttpResponse:
    """What the room sees. Its template is given nothing from a stage that is still to come."""
    context = {"feed": feed, "school_class": school_class}
    if talk := school_class.talks.running().first():
        context |= _context(talk, Findings(talk), ways=not talk.takes_answers, best=talk.shows_best)
    template = "talks/_projector.html" if is_htmx(request) else "talks/projector.html"
    translation.activate(school_class.language)
    return render(request, template, context)


@require_POST
@teacher_required
def advance(request: TeacherRequest, pk: int, stage: int) -> HttpResponse:
    talk = _own_talk(request, pk)
    if stage not in NumberTalk.Stage.values:
        raise Http404
    running.advance(talk, stage)
    return _back(request, talk)


@require_POST
@teacher_required
def end(request: TeacherRequest, pk: int) -> HttpResponse:
    talk = _own_talk(request, pk)
    running.end_talk(talk.school_class, only=talk)
    return _back(request, talk)


def _own_talk(request: TeacherRequest, pk: int) -> NumberTalk:
    talk = get_object_or_404(NumberTalk, pk=pk)
    talk.school_class = own_class(request, talk.school_class_id)
    return talk


def _context(talk: NumberTalk, findings: Findings, *, ways: bool, best: bool) -> dict[str, Any]:
    context: dict[str, Any] = {
        "talk": talk,
        "deal": findings.deal,
        "signs": [operation.symbol for operation in findings.deal.arithmetic.operations],
        "answered": findings.answered,
        "asked": len(findings.seats),
    }
    if ways:
        context |= {"ways": findings.ways(), "passed": len(findings.passers)}
    if ways and best:
        best_one = best_way(findings.deal)
        was_found = any(found.way.merit == best_one.merit for found in context["ways"])
        context |= {"best": best_one, "best_was_found": was_found}
    return context


def _back(request: TeacherRequest, talk: NumberTalk) -> HttpResponse:
    """The projector must never be taken to the page that names children."""
    page = "talks:projector" if "on_projector" in request.POST else "talks:lead"
    return redirect(page, talk.school_class_id)
