"""A child's home, and the games that start from it."""

from collections.abc import Callable
from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from classroom.learning.portrait import portrait_of
from classroom.people.access import StudentRequest, student_required
from classroom.people.following import follow_class
from classroom.people.models import Student
from classroom.people.models.students import student_topic
from games import live
from games.engine.skills import SKILLS
from games.tables.host import Unavailable
from games.tables.http import is_htmx
from games.tables.models import GameSession
from games.tables.models.session import game_choices, strengths_for

from .. import opening
from ..agenda import agenda
from ..forms import FreePlayForm
from ..models.class_game import PURPOSES
from ..presets import PRESETS, Preset, presets_for, skill_presets
from ..purposes import game_in_the_way


@student_required
def home(request: StudentRequest) -> HttpResponse:
    student = request.student
    feed = follow_class(student, student_topic(student.pk))
    if live.unchanged(request, feed):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    whole_class_first = sorted(PURPOSES.values(), key=lambda purpose: not purpose.interrupts)
    context = {
        "feed": feed,
        "student": student,
        "tiles": [purpose.home_tile for purpose in whole_class_first if purpose.home_tile],
        "agenda": agenda(student),
        "games": game_choices(),
    }
    template = "assignments/_home.html" if is_htmx(request) else "assignments/home.html"
    return render(request, template, context)


@require_POST
@student_required
def start(request: StudentRequest, pk: int) -> HttpResponse:
    """Resume or begin a game against the computer, or with `guest` against someone beside them."""
    assignment = get_object_or_404(request.student.school_class.assignments, pk=pk)
    guest = "guest" in request.POST
    return _go_to_table(request, lambda: opening.start(assignment, request.student, guest=guest))


@student_required
def free_play(request: StudentRequest, game: str) -> HttpResponse:
    title = dict(game_choices()).get(game)
    if title is None:
        raise Http404
    form = FreePlayForm(request.POST, game=game)
    if request.method == "POST" and form.is_valid():
        open_game = game_in_the_way(request.student.user, form.plan(request.student))
        if open_game and request.POST.get("ending") != str(open_game.pk):
            asking = {"title": title, "form": form, "open_game": open_game}
            return render(request, "assignments/end_free_game.html", asking)
        return _go_to_table(request, lambda: form.start(request.student))
    suggested = _own_skill(request.student, game) or _last_assigned(request.student, game)
    presets = presets_for(game)
    if not (presets or suggested):
        suggested = _of_grade(request.student, game)
    if suggested and suggested.skill:
        presets = [preset for preset in (suggested.easier, suggested, suggested.harder) if preset]
    context = {
        "game": game,
        "title": title,
        "presets": presets,
        "more": [
            preset for preset in skill_presets(game) + presets_for(game) if preset not in presets
        ],
        "suggested": suggested.key if suggested else presets and presets[0].key,
        "strengths": strengths_for(game),
        "refused": request.method == "POST",
    }
    return render(request, "assignments/free_play.html", context)


def _own_skill(student: Student, game: str) -> Preset | None:
    portrait = portrait_of(student)
    skills = [*portrait.working_on, *reversed(portrait.can_do)] if portrait.record.days else []
    return next(filter(None, (PRESETS.get(f"{game}-{skill.key}") for skill in skills)), None)


def _of_grade(student: Student, game: str) -> Preset:
    presets, grade = skill_presets(game), student.school_class.grade or 0
    return next((one for one in presets if SKILLS[one.skill].grade >= grade), presets[-1])


def _last_assigned(student: Student, game: str) -> Preset | None:
    """A skill carries over from the game that it was assigned in."""
    theirs = student.school_class.assignments.given_to(student).values_list("preset", flat=True)
    for key in theirs.reverse():
        for preset in (PRESETS[key], *PRESETS[key].in_other_games) if key in PRESETS else ():
            if preset.game == game:
                return preset
    return None


def _go_to_table(request: StudentRequest, find_table: Callable[[], GameSession]) -> HttpResponse:
    try:
        return redirect(find_table())
    except Unavailable as reason:
        messages.warning(request, str(reason))
        return redirect("assignments:home")
