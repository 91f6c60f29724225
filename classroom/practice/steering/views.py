from datetime import timedelta

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom.common.forms import editing, posted
from classroom.learning.models import Change
from classroom.learning.progress import change, progress_of
from classroom.people.access import TeacherRequest, own_class, teacher_required
from games import live

from .. import weeks
from ..forms import BreakForm, PlanForm
from ..models import Break, PracticePlan, usual_school_days
from .forms import ChangeForm, FocusForm


@live.slow
@teacher_required
def change_plan(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    if request.method == "POST":
        # Years of answers are read now, and not when the whole class taps at once.
        progress_of(school_class.students.all())
    with editing(request, school_class):
        saved = PracticePlan.objects.filter(pk=pk).first()
        plan = saved or PracticePlan(
            school_class=school_class,
            started_on=school_class.today,
            school_days=usual_school_days(school_class.time_zone),
        )
        form = PlanForm(posted(request), instance=plan)
        if form.is_valid():
            school_class.before_change()
            weeks.follow(form.save())
            school_class.touch()
            news = "is on. Children find it on Home" if plan.is_on else "is off"
            messages.success(request, f"Daily practice {news}.")
            return redirect("reports:growth", pk)
    context = {"school_class": school_class, "form": form, "saved": saved}
    return render(request, "practice/plan.html", context)


@teacher_required
def list_breaks(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    with editing(request, school_class):
        form = BreakForm(posted(request), instance=Break(school_class=school_class))
        if form.is_valid():
            school_class.before_change()
            weeks.ease_goals(school_class.breaks.get_or_create(**form.cleaned_data)[0])
            school_class.touch()
            messages.success(request, _("Saved. Those days will count against nobody."))
            return redirect("practice:breaks", pk)
    recent = school_class.breaks.filter(last_day__gt=school_class.today - timedelta(weeks=1))
    context = {"school_class": school_class, "form": form, "breaks": recent}
    return render(request, "practice/breaks.html", context)


@require_POST
@teacher_required
def remove_break(request: TeacherRequest, pk: int, break_pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    with transaction.atomic():
        school_class.before_change()
        school_class.breaks.filter(pk=break_pk).delete()
    return redirect("practice:breaks", pk)


@teacher_required
def steer(request: TeacherRequest, pk: int) -> HttpResponse:
    """Pin, cap or move children, and so on. `?students=` checks some to begin with."""
    school_class = own_class(request, pk)
    form = ChangeForm(school_class, posted(request), request.GET.getlist("students"))
    if form.is_bound:
        with transaction.atomic():
            # So that nobody leaves the class between the check and the change.
            school_class.lock()
            if form.is_valid():
                return _change(request, pk, form)
    return render(request, "practice/steer.html", {"school_class": school_class, "form": form})


@teacher_required
def focus(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    plan = PracticePlan.objects.filter(pk=pk).first()
    if plan is None:
        messages.info(request, _("Turn on daily practice first."))
        return redirect("practice:plan", pk)
    with editing(request, school_class, plan):
        form = FocusForm(plan, posted(request))
        if form.is_valid():
            form.save()
            messages.success(
                request, _("The focus is set.") if plan.focus_week else _("No focus is set.")
            )
            return redirect("reports:growth", pk)
    return render(request, "practice/focus.html", {"school_class": school_class, "form": form})


def _change(request: TeacherRequest, pk: int, form: ChangeForm) -> HttpResponse:
    students, kind, skill = (form.cleaned_data[name] for name in ("students", "kind", "skill"))
    change(students, kind, skill, form.cleaned_data["step"] or 1)
    done = ngettext(
        "%(change)s, for %(count)d child. A game that is under way is finished first.",
        "%(change)s, for %(count)d children. Games that are under way are finished first.",
        len(students),
    )
    facts = {"change": Change(kind=kind, skill=skill), "count": len(students)}
    messages.success(request, done % facts)
    return redirect("reports:growth", pk)
