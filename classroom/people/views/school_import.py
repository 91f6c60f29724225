"""Importing many classes: give a list, say where each section goes, confirm."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from classroom.rosters.reading.school import SchoolList
from games import live

from ..access import TeacherRequest, teacher_required
from ..destinations import Destinations
from ..forms import posted
from ..forms.school_import import PlanForm, SchoolListForm, value_of
from ..school_import import Destination, Plan, carry_out, make_plan


@live.slow
@sensitive_post_parameters()
@teacher_required
def import_classes(request: TeacherRequest) -> HttpResponse:
    form = SchoolListForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return render(request, "people/import_classes.html", {"form": form})
    listed = form.cleaned_data["listed"]
    offered = Destinations(request.teacher, listed)
    chosen = offered.guesses
    plan = make_plan(request.teacher, listed, chosen)
    return _preview(request, listed, offered, chosen, plan, carried=form.cleaned_data["carried"])


@live.slow
@sensitive_post_parameters()
@teacher_required
@require_POST
def confirm_classes(request: TeacherRequest) -> HttpResponse:
    """Nothing is done that the teacher has not seen: a plan that differs is previewed again."""
    form = PlanForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors.popitem()[1][0]))
        return redirect("people:import-classes")
    listed, settings = form.cleaned_data["carried"]
    offered = Destinations(request.teacher, listed)
    chosen, move_others = form.chosen(offered), form.cleaned_data["move_others"]
    plan = make_plan(request.teacher, listed, chosen, move_others=move_others)
    if form.cleaned_data["confirm"] != plan.fingerprint:
        page = {"carried": request.POST["carried"], "changed": bool(form.cleaned_data["confirm"])}
        return _preview(request, listed, offered, chosen, plan, move_others=move_others, **page)
    carry_out(plan, settings)
    done = _("Imported. New classes: %(classes)s. New students: %(new)s. Moved: %(moved)s.")
    messages.success(request, done % _totals(plan))
    return redirect("people:classes")


def _preview(
    request: TeacherRequest,
    listed: SchoolList,
    offered: Destinations,
    chosen: Sequence[Destination],
    plan: Plan,
    **context: object,
) -> HttpResponse:
    context |= {
        "plan": plan,
        "totals": _totals(plan),
        "notes": [
            (
                _("With a namesake"),
                _("Added as new. Another child has the same name, and no ID shows them to be one."),
                plan.namesakes,
            ),
            (
                _("Moved to another teacher"),
                _("They stay there, and are not added."),
                plan.out_of_reach,
            ),
            (_("In no chosen section"), _("They are not added, moved or removed."), plan.unplaced),
        ],
        "left_out": listed.left_out,
        "own_classes": set(request.teacher.classes.all()),
        "teachers": [(value_of(each), str(each)) for each in offered.teachers],
        "classes": [
            (value_of(each), f"{each} ({', '.join(map(str, each.teachers.all()))})")
            for each in offered.classes
        ],
        "sections": [
            (section, len(listed.children_in(place)), offered.named[place], value_of(choice))
            for place, (section, choice) in enumerate(zip(listed.sections, chosen, strict=True))
        ],
    }
    return render(request, "people/import_preview.html", context)


def _totals(plan: Plan) -> dict[str, int]:
    return {
        "classes": sum(each.is_new for each in plan.classes),
        "new": sum(len(each.new) for each in plan.classes),
        "moved": sum(len(each.arriving) for each in plan.classes),
    }
