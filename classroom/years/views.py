from django.contrib import messages
from django.db import transaction
from django.db.models import F, Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.common.forms import editing, posted
from classroom.people.access import (
    TeacherRequest,
    administrator_required,
    own_class,
    own_student,
    teacher_required,
)
from classroom.people.models import Class, Student
from games import live
from games.tables.locks import lock_rows

from . import handing_over, leavers, moving_up
from .forms import MOST_NEW_YEAR_FIELDS, AcceptForm, NewYearForm, OfferForm, RetentionForm
from .models import Handover, Leaver, Retention


@teacher_required
def offer(request: TeacherRequest, pk: int) -> HttpResponse:
    """Each `?student=` in the address starts with its box checked."""
    school_class = own_class(request, pk)
    initial = {"students": request.GET.getlist("student")}
    with editing(request, school_class):
        form = OfferForm(posted(request), school_class, request.teacher, initial=initial)
        if form.is_valid():
            to, students = form.cleaned_data["teacher"], list(form.cleaned_data["students"])
            if students:
                handing_over.offer_children(school_class, students, request.teacher, to)
            else:
                handing_over.offer_class(school_class, request.teacher, to)
            done = _("Offered. Nothing changes until %(name)s accepts, on their Classes page.")
            messages.success(request, done % {"name": to})
            return redirect("people:classes")
    return render(request, "years/offer.html", {"school_class": school_class, "form": form})


@live.slow
@teacher_required
def accept(request: TeacherRequest, pk: int) -> HttpResponse:
    waiting = Handover.objects.awaiting(request.teacher).filter(pk=pk)
    if not (handover := waiting.first()):
        return _too_late(request, pk)
    form = AcceptForm(posted(request), handover)
    if form.is_bound:
        handover.students.call_in_answers()
        with transaction.atomic():
            _lock_classes(request, also=handover.school_class_id)
            # It may have been withdrawn while this waited for the lock.
            if not waiting.exists():
                return _too_late(request, pk)
            if form.is_valid():
                school_class = form.save()
                if handover.whole_class:
                    done = _("The class is yours. Its cards still work.")
                else:
                    done = _("They are here. Print new cards, which have this class’s code.")
                messages.success(request, done)
                return redirect("people:students", school_class.pk)
    return render(request, "years/accept.html", {"handover": handover, "form": form})


@require_POST
@teacher_required
def decline(request: TeacherRequest, pk: int) -> HttpResponse:
    if not (handover := Handover.objects.awaiting(request.teacher).filter(pk=pk).first()):
        return _too_late(request, pk)
    if handover.is_taken_back:  # Then the button says “They have left the school”.
        leavers.mark(handover.school_class, list(handover.students.all()))
        return redirect("years:leavers")
    Handover.objects.filter(pk=pk).update(declined=True)
    done = _("Declined. %(name)s will see that.")
    messages.success(request, done % {"name": handover.offered_by})
    return redirect("people:classes")


@require_POST
@teacher_required
def withdraw(request: TeacherRequest, pk: int) -> HttpResponse:
    own = Handover.objects.filter(pk=pk, school_class__teachers=request.teacher)
    with transaction.atomic():
        _lock_classes(request)
        if not (handover := own.first()):
            return _too_late(request, pk)
        handover.withdraw(request.teacher)
    messages.success(request, _("The offer is withdrawn."))
    return redirect("years:accept", pk) if handover.is_taken_back else redirect("people:classes")


@live.slow
@teacher_required
def new_year(request: TeacherRequest) -> HttpResponse:
    if request.method != "POST":
        blank = (
            None if NewYearForm.is_too_long(request.teacher) else NewYearForm(None, request.teacher)
        )
        context = {"form": blank, "most": f"{MOST_NEW_YEAR_FIELDS:,}"}
        return render(request, "years/new_year.html", context)
    Student.objects.filter(school_class__teachers=request.teacher).call_in_answers()
    with transaction.atomic():
        _lock_classes(request)
        form = NewYearForm(request.POST, request.teacher)
        if form.is_valid() and form.moves:
            moving_up.move_up(request.teacher, form.moves)
            done = _("The old year is archived. Print new sign-in cards for each new class.")
            messages.success(request, done)
            return redirect("people:classes")
    return render(request, "years/new_year.html", {"form": form})


@require_safe
@teacher_required
def list_leavers(request: TeacherRequest) -> HttpResponse:
    retention = Retention.chosen()
    own = Leaver.objects.filter(student__school_class__teachers=request.teacher)
    leavers.warn(own)
    rows = [
        (leaver, leavers.erase_date(leaver, retention))
        for leaver in own.select_related("student__school_class")
    ]
    context = {"rows": rows, "retention": retention, "warning": leavers.WARNING.days}
    return render(request, "years/leavers.html", context)


@require_POST
@teacher_required
def keep(request: TeacherRequest, pk: int) -> HttpResponse:
    """The child is a leaver no more, and so will not be erased."""
    student = own_student(request, pk)
    with transaction.atomic():
        student.school_class.lock()
        # Looked up again, since the child may have moved while this waited for the lock.
        Leaver.objects.filter(student=own_student(request, pk)).delete()
    messages.success(request, _("Kept. To let them sign in again, move them to a class."))
    return redirect("people:student", pk)


@administrator_required
def choose_retention(request: TeacherRequest) -> HttpResponse:
    retention = Retention.chosen()
    with editing(request, retention):
        form = RetentionForm(posted(request), instance=retention)
        if form.is_valid():
            if form.has_changed():
                leavers.change_period(form.instance)
            messages.success(request, _("The period has been saved."))
            return redirect("years:retention")
    leavers.warn(Leaver.objects.all())
    context = {
        "form": form,
        "count": Leaver.objects.count(),
        "warned": Leaver.objects.filter(erase_at__isnull=False).count(),
        "warning": leavers.WARNING.days,
    }
    return render(request, "years/retention.html", context)


def _too_late(request: TeacherRequest, pk: int) -> HttpResponse:
    """For an offer that has gone. One that is somebody else's is not found."""
    others = Handover.objects.exclude(Q(offered_to=request.teacher) | Q(offered_to=F("offered_by")))
    if others.filter(pk=pk).exists():
        raise Http404
    messages.info(request, _("That offer has already been answered or withdrawn."))
    return redirect("people:classes")


def _lock_classes(request: TeacherRequest, *, also: int = 0) -> None:
    lock_rows(Class.objects.filter(Q(pk__in=request.teacher.classes.values("pk")) | Q(pk=also)))
