from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.people.access import TeacherRequest, own_class, teacher_required
from classroom.people.forms import posted
from classroom.people.forms.stale import editing
from classroom.practice.models import Change, PracticePlan
from classroom.practice.progress import change

from .forms import ChangeForm, FocusForm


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
    return render(request, "daily/steer.html", {"school_class": school_class, "form": form})


@teacher_required
def focus(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    plan = PracticePlan.objects.filter(pk=pk).first()
    if plan is None:
        messages.info(request, _("Turn on daily practice first."))
        return redirect("daily:plan", pk)
    with editing(request, school_class, plan):
        form = FocusForm(plan, posted(request))
        if form.is_valid():
            form.save()
            messages.success(
                request, _("The focus is set.") if plan.focus_week else _("No focus is set.")
            )
            return redirect("reports:growth", pk)
    return render(request, "daily/focus.html", {"school_class": school_class, "form": form})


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
