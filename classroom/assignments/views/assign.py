"""A teacher writes, edits and copies assignments."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from classroom.common.forms import editing, posted
from classroom.people.access import TeacherRequest, own_class, teacher_required
from classroom.people.models import Class
from games.engine.registry import GAMES, ONE_DEAL_GAMES
from games.engine.skills import DEFAULT_STEP, SKILLS, Practice
from games.tables.models.session import game_choices
from games.tables.options import check_practice

from ..access import own_assignment, refuse_if_archived
from ..forms import AssignmentForm, CopyForm
from ..models import Assignment
from ..presets import PRESETS, SKILL_GAME, STEP_NAMES, Preset, presets_for, skill_presets
from ..samples import sample_deals, sample_problems
from ..suggestions import assign_own_facts


@teacher_required
def create(request: TeacherRequest, pk: int) -> HttpResponse:
    """Pick a preset or a bare game, then confirm. `?student=` chooses whom it is for."""
    school_class = own_class(request, pk)
    if refusal := refuse_if_archived(request, school_class):
        return refusal
    preset = PRESETS.get(request.GET.get("preset", ""))
    game = preset.game if preset else request.GET.get("game")
    if game is None and "preset" not in request.GET:
        return _search(request, school_class)
    if game not in GAMES:
        raise Http404

    if preset:
        assignment = Assignment.from_preset(school_class, preset)
        steps = {str(step): step for step in STEP_NAMES}
        if preset.skill and request.GET.get("step") in steps:
            assignment.options["step"] = steps[request.GET["step"]]
    elif presets_for(game):
        assignment = Assignment.for_game(school_class, game)
    else:  # A quick game has no printed form.
        return redirect("assignments:create", pk)
    students = request.GET.getlist("student")
    initial = {"title": "", "opens_at": None, "whole_class": not students, "students": students}
    return _fill_in(request, assignment, initial, _("“%(title)s” is assigned."))


@require_safe
@teacher_required
def samples(request: TeacherRequest, key: str) -> HttpResponse:
    """What the form shows as its `step` and `focus` change."""
    preset = PRESETS.get(key)
    if not (preset and preset.skill):
        raise Http404
    context = _samples(preset, request.GET.get("step"), request.GET.get("focus"))
    return render(request, "assignments/_samples.html", context)


@require_POST
@teacher_required
def own_facts(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    if refusal := refuse_if_archived(request, school_class):
        return refusal
    if assignment := assign_own_facts(school_class):
        messages.success(request, _("“%(title)s” is assigned.") % {"title": assignment.title})
        return redirect(assignment)
    messages.info(request, _("Everyone with missed facts has them to do already."))
    return redirect("assignments:list", pk)


@teacher_required
def edit(request: TeacherRequest, pk: int) -> HttpResponse:
    return _fill_in(request, own_assignment(request, pk), {}, _("“%(title)s” is saved."))


@teacher_required
def copy(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    form = CopyForm(posted(request), assignment=assignment, teacher=request.teacher)
    if form.is_valid():
        with transaction.atomic():
            copies = form.save()
            for new in copies:
                new.announce()
        if count := sum(new.pk is not None for new in copies):
            done = ngettext("Copied to %(count)d class.", "Copied to %(count)d classes.", count)
            messages.success(request, done % {"count": count})
        for new in copies:
            if new.pk is None:
                there = _("%(name)s has this assignment already, so nothing was copied there.")
                messages.info(request, there % {"name": new.school_class})
        return redirect(assignment)
    context = {"school_class": assignment.school_class, "assignment": assignment, "form": form}
    return render(request, "assignments/copy.html", context)


def _search(request: TeacherRequest, school_class: Class) -> HttpResponse:
    """With no words, the skills of the class's grade. `?all=` lists everything."""
    words, shows_all = request.GET.get("q", "")[:80], "all" in request.GET
    presets = [*skill_presets(SKILL_GAME), *(one for one in PRESETS.values() if not one.skill)]
    if words.strip():
        presets = [preset for preset in presets if preset.is_found_by(words)]
    elif not shows_all and school_class.grade is not None:
        grade = min(school_class.grade, max(skill.grade for skill in SKILLS.values()))
        presets = [one for one in presets if one.skill and SKILLS[one.skill].grade == grade]
    printed = [preset for preset in presets if not preset.skill]
    context = {
        "school_class": school_class,
        "words": words,
        "chosen": request.GET.getlist("student"),
        "is_everything": not words.strip() and (shows_all or school_class.grade is None),
        "skills": [preset for preset in presets if preset.skill],
        "games": [
            (key, title, own)
            for key, title in game_choices()
            if (own := [preset for preset in printed if preset.game == key])
        ],
    }
    return render(request, "assignments/presets.html", context)


def _fill_in(
    request: TeacherRequest, assignment: Assignment, initial: dict[str, Any], done: str
) -> HttpResponse:
    with editing(request, assignment.school_class, assignment):
        form = AssignmentForm(posted(request), instance=assignment, initial=initial)
        if form.is_valid():
            assignment = form.save()
            assignment.announce()
            messages.success(request, done % {"title": assignment.title})
            return redirect(assignment)
    context = {"school_class": assignment.school_class, "assignment": assignment, "form": form}
    if assignment.as_preset and form.skill_fields:
        chosen = {field.name: field.value() for field in form.skill_fields}
        if not any(field.errors for field in form.skill_fields):
            context |= _samples(assignment.as_preset, chosen["step"], chosen.get("focus"))
    return render(request, "assignments/form.html", context)


def _samples(preset: Preset, step: object, focus: str | None) -> dict[str, Any]:
    number = next((known for known in STEP_NAMES if str(known) == str(step)), DEFAULT_STEP)
    try:
        practice = Practice(preset.skill, number, focus or "")
        check_practice(preset.game, practice)
    except ValueError as error:
        return {"problem": str(error)}
    if preset.game not in ONE_DEAL_GAMES:
        return {"problems": sample_problems(practice)}
    return {"samples": sample_deals(preset.game, practice)}
