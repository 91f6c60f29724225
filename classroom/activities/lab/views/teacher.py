"""The teacher's page, the projector, and the buttons that lead the lesson."""

from collections import Counter

from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.common.spreadsheets import csv_file
from classroom.people.access import TeacherRequest, follows_class, own_class, teacher_required
from classroom.people.models import Class
from games import live
from games.tables.http import is_htmx

from .. import class_games, screens
from ..forms import ProjectorForm, RunForm
from ..habits import habits
from ..models import Lab, Stage


@live.slow
@require_safe
@follows_class
def teach(request: TeacherRequest, school_class: Class, feed: live.Feed) -> HttpResponse:
    lab = Lab.objects.filter(school_class=school_class).first()
    context = {"school_class": school_class, "feed": feed, "lab": lab, "stages": list(Stage)}
    if lab:
        context |= {"roll": _roll(lab), "form": RunForm(lab=lab), **screens.projected(lab)}
    return render(request, "lab/_teach.html" if is_htmx(request) else "lab/teach.html", context)


@live.slow
@require_safe
@follows_class
def projector(request: TeacherRequest, school_class: Class, feed: live.Feed) -> HttpResponse:
    lab = Lab.objects.filter(school_class=school_class, is_open=True).first()
    context = {"school_class": school_class, "feed": feed, "lab": lab, "on_projector": True}
    template = "lab/_projector.html" if is_htmx(request) else "lab/projector.html"
    translation.activate(school_class.language)
    if lab:
        context |= {"form": RunForm(lab=lab), **screens.projected(lab)}
    return render(request, template, context)


@require_POST
@teacher_required
def reveal(request: TeacherRequest, pk: int) -> HttpResponse:
    """Open the Lab at the stage named, so that a double press cannot give away the next one."""
    school_class = own_class(request, pk)
    lab = Lab.objects.filter(pk=pk).first()
    allowed = {str(stage): stage for stage in Stage if stage <= (lab.stage if lab else 0) + 1}
    if stage := allowed.get(request.POST.get("stage", "")):
        Lab.objects.get_or_create(school_class=school_class)[0].open_at(stage)
    else:
        messages.error(request, _("Stages are revealed in order, one at a time."))
    return _back(request, pk)


@require_POST
@teacher_required
def show(request: TeacherRequest, pk: int) -> HttpResponse:
    lab = _own_lab(request, pk)
    form = ProjectorForm(request.POST, instance=lab)
    if _check(request, form):
        with transaction.atomic():
            lab.save(update_fields=list(form.fields))
            live.touch(lab.school_class.activity_topic)
        return _back(request, pk, "on-screen")
    return _back(request, pk)


@live.slow
@require_POST
@teacher_required
def run(request: TeacherRequest, pk: int) -> HttpResponse:
    lab = _own_lab(request, pk)
    form = RunForm(request.POST, lab=lab)
    if lab.stage < Stage.STRATEGIES:
        messages.error(request, _("Reveal that stage first."))
    elif _check(request, form):
        form.save()
        live.touch(lab.school_class.activity_topic)
        return _back(request, pk, "on-screen")
    return _back(request, pk)


@require_POST
@teacher_required
def close(request: TeacherRequest, pk: int) -> HttpResponse:
    _own_lab(request, pk).close()
    return _back(request, pk)


@require_POST
@teacher_required
def clear(request: TeacherRequest, pk: int) -> HttpResponse:
    if lab := Lab.objects.filter(school_class=own_class(request, pk)).first():
        lab.clear()
    return _back(request, pk)


@live.slow
@require_safe
@teacher_required
def download(request: TeacherRequest, pk: int) -> HttpResponse:
    lab = _own_lab(request, pk)
    return csv_file(f"{lab.school_class.name} {_('38 Lab')}", class_games.csv_rows(lab))


def _own_lab(request: TeacherRequest, pk: int) -> Lab:
    return get_object_or_404(Lab, school_class=own_class(request, pk))


def _check(request: TeacherRequest, form: BaseForm) -> bool:
    """Whether the form is valid. If not, its errors become messages."""
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return form.is_valid()


def _back(request: TeacherRequest, pk: int, fragment: str | None = None) -> HttpResponse:
    if "on_projector" in request.POST:
        return redirect("lab:projector", pk)
    return redirect(reverse("lab:teach", args=[pk], fragment=fragment))


def _roll(lab: Lab) -> list[dict[str, object]]:
    """What each child has done, which is not for the projector."""
    notebooks = {notebook.student_id: notebook for notebook in lab.notebooks.all()}
    games = Counter(lab.finished_tables.values_list("seats__player", flat=True))
    by_child = habits(lab) if lab.stage >= Stage.CARDS else {}
    return [
        {
            "student": student,
            "notebook": notebooks.get(student.pk),
            "games": games[student.pk],
            "habits": by_child.get(student.pk, {}),
        }
        for student in lab.school_class.students.all()
    ]
