from datetime import timedelta

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom.common.forms import editing, posted
from classroom.learning import storing
from classroom.learning.models import Change
from classroom.people.access import TeacherRequest, child_in_care, own_class, teacher_required
from classroom.people.models import Class, Group, Student
from games import live

from .. import weeks
from ..forms import BreakForm, PlanForm
from ..models import Break, PracticePlan, usual_school_days
from .forms import ChangeForm, DayForm, FocusForm, SupportsForm


@live.slow
@teacher_required
def change_plan(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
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
            return redirect(school_class)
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
    """Pin, cap or move some of a class."""
    school_class = own_class(request, pk)
    form = ChangeForm(school_class.students.all(), school_class.groups.all(), posted(request))
    return _steer(request, school_class, form, then=reverse("reports:standards", args=[pk]))


@teacher_required
def steer_one(request: TeacherRequest, pk: int) -> HttpResponse:
    student = child_in_care(request, pk)
    form = ChangeForm(Student.objects.filter(pk=pk), Group.objects.none(), posted(request))
    form.initial["students"] = [pk]
    return _steer(request, student.school_class, form, then=reverse("reports:student", args=[pk]))


@teacher_required
def supports(request: TeacherRequest, pk: int) -> HttpResponse:
    student = child_in_care(request, pk)
    with editing(request, student.school_class, student):
        form = SupportsForm(student, posted(request), with_specialists=not request.is_specialist)
        if form.is_valid():
            form.save()
            messages.success(request, _("Saved. They hold from the child’s next page."))
            return redirect("reports:student", pk)
    context = {"school_class": student.school_class, "student": student, "form": form}
    return render(request, "practice/supports.html", context)


@live.slow
@require_POST
@teacher_required
def set_day_aside(request: TeacherRequest, pk: int) -> HttpResponse:
    student, form = child_in_care(request, pk), DayForm(request.POST)
    if not form.is_valid() or form.cleaned_data["day"] > student.school_class.today:
        messages.error(request, _("Choose a day that is not in the future."))
    else:
        storing.set_day_aside(student, **form.cleaned_data)
        aside = _("That day’s answers are left out of what the child knows.")
        messages.success(
            request, aside if form.cleaned_data["aside"] else _("That day counts again.")
        )
    return redirect("reports:student", pk)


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
            return redirect(school_class)
    return render(request, "practice/focus.html", {"school_class": school_class, "form": form})


def _steer(
    request: TeacherRequest, school_class: Class, form: ChangeForm, then: str
) -> HttpResponse:
    # So that nobody leaves the class between the check and the change.
    with editing(request, school_class):
        if form.is_valid():
            chosen = form.cleaned_data
            students, kind, skill = chosen["students"], chosen["kind"], chosen["skill"]
            storing.change(students, kind, skill, chosen["step"] or 1)
            done = ngettext(
                "%(change)s, for %(count)d child. A game that is under way is finished first.",
                "%(change)s, for %(count)d children. Games that are under way are finished first.",
                len(students),
            )
            facts = {"change": Change(kind=kind, skill=skill), "count": len(students)}
            messages.success(request, done % facts)
            return redirect(then)
    context = {"school_class": school_class, "form": form, "then": then}
    return render(request, "practice/steer.html", context)
