"""A teacher writes, edits and copies assignments."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.people.access import TeacherRequest, own_class, teacher_required
from classroom.people.double_clicks import once_without_stamp
from classroom.people.forms import posted
from games.engine.registry import GAMES
from games.tables.models.session import game_choices

from ..access import own_assignment, refuse_if_archived
from ..forms import AssignmentForm, CopyForm
from ..models import Assignment
from ..presets import PRESETS, presets_for, skill_presets


@teacher_required
@once_without_stamp
def create(request: TeacherRequest, pk: int) -> HttpResponse:
    """Pick a preset or a bare game, then confirm. `?student=` chooses whom it is for."""
    school_class = own_class(request, pk)
    if refusal := refuse_if_archived(request, school_class):
        return refusal
    preset = PRESETS.get(request.GET.get("preset", ""))
    game = preset.game if preset else request.GET.get("game")
    if game is None and "preset" not in request.GET:
        games = [
            (key, title, presets_for(key) + skill_presets(key)) for key, title in game_choices()
        ]
        context = {"school_class": school_class, "games": games}
        return render(request, "assignments/presets.html", context)
    if game not in GAMES:
        raise Http404

    if preset:
        assignment = Assignment.from_preset(school_class, preset)
    else:
        assignment = Assignment.for_game(school_class, game)
    students = request.GET.getlist("student")
    initial = {"title": "", "opens_at": None, "whole_class": not students, "students": students}
    return _fill_in(request, assignment, initial, _("“%(title)s” is assigned."))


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
            for each in copies:
                each.announce()
        if count := sum(each.pk is not None for each in copies):
            done = ngettext("Copied to %(count)d class.", "Copied to %(count)d classes.", count)
            messages.success(request, done % {"count": count})
        for each in copies:
            if each.pk is None:
                there = _("%(name)s has this assignment already, so nothing was copied there.")
                messages.info(request, there % {"name": each.school_class})
        return redirect(assignment)
    context = {"school_class": assignment.school_class, "assignment": assignment, "form": form}
    return render(request, "assignments/copy.html", context)


def _fill_in(
    request: TeacherRequest, assignment: Assignment, initial: dict[str, Any], done: str
) -> HttpResponse:
    form = AssignmentForm(posted(request), instance=assignment, initial=initial)
    if form.is_valid():
        with transaction.atomic():
            assignment.school_class.lock()
            if assignment.pk:
                assignment.lock()  # Or saving could bring back one that has just been deleted.
            assignment = form.save()
            assignment.announce()
        messages.success(request, done % {"title": assignment.title})
        return redirect(assignment)
    context = {"school_class": assignment.school_class, "assignment": assignment, "form": form}
    return render(request, "assignments/form.html", context)
