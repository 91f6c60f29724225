"""Adding children: give a list, look the preview over, confirm."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from classroom.common.forms import posted
from classroom.people.access import TeacherRequest, own_class, own_student, teacher_required
from classroom.people.models import Class, Student
from games import live

from . import applying, merging
from .destinations import Destinations
from .forms import ListForm, MergeForm, NewClassForm, ReadingForm, SchoolListForm, Upload
from .plan import Plan
from .preview import Preview
from .reading.document import RosterError
from .reading.roster import Roster


@live.slow
@teacher_required
def new_class(request: TeacherRequest) -> HttpResponse:
    form = NewClassForm(posted(request), initial={"time_zone": ""})
    if not form.is_valid():
        return render(request, "rosters/new_class.html", {"form": form})
    with transaction.atomic():
        school_class = form.save()
        school_class.add_teacher(request.teacher)
        school_class.announce()
    plan = Plan(request.teacher, form.roster or Roster([]), school_class)
    if form.cleaned_data["names"] and (not form.roster or plan.totals["new"] < len(plan.rows)):
        # The browser posts the same names again, this time for a preview.
        return redirect("rosters:add-students", school_class.pk, preserve_request=True)
    applying.apply(plan, {})
    messages.success(request, _("Your class is ready."))
    return redirect(school_class)


@live.slow
@sensitive_post_parameters()
@teacher_required
def add_students(request: TeacherRequest, pk: int) -> HttpResponse:
    form = ListForm(posted(request), request.FILES or None)
    return _import(request, form, "rosters/add_students.html", own_class(request, pk))


@live.slow
@sensitive_post_parameters()
@teacher_required
def import_classes(request: TeacherRequest) -> HttpResponse:
    form = SchoolListForm(posted(request), request.FILES or None)
    return _import(request, form, "rosters/import_classes.html")


def _import(
    request: TeacherRequest, form: ListForm, template: str, school_class: Class | None = None
) -> HttpResponse:
    """With no class, the list's sections say where its children go."""
    if packed := request.POST.get("upload"):
        try:
            return _review(request, Upload.unpack(packed), school_class)
        except RosterError as error:
            messages.error(request, str(error))
            return redirect(request.path)
    if form.is_valid():
        try:
            return _review(request, form.upload(), school_class)
        except RosterError as error:
            form.add_error(None, str(error))
    return render(request, template, {"school_class": school_class, "form": form})


def _review(request: TeacherRequest, upload: Upload, school_class: Class | None) -> HttpResponse:
    reading = ReadingForm(request.POST, upload)
    context: dict[str, object] = {"school_class": school_class, "reading": reading}
    context["upload"] = request.POST.get("upload") or upload.pack()
    if not (roster := reading.roster):
        return render(request, "rosters/preview.html", context)
    if school_class:
        plan = Plan(request.teacher, roster, school_class)
    else:
        context["sections"] = destinations = Destinations(request.teacher, roster, request.POST)
        plan = Plan(request.teacher, destinations.roster, destinations.chosen)
    preview = Preview(request, plan)
    if not preview.is_confirmed:
        return preview.render(**context)
    preview.apply(upload.new_class_settings)
    if school_class:
        return redirect("people:students", school_class.pk)
    return redirect("people:classes")


@live.slow
@teacher_required
def merge(request: TeacherRequest, pk: int) -> HttpResponse:
    """Choosing the other record shows the two side by side, and posting that merges them."""
    student = own_student(request, pk)
    form = MergeForm(posted(request) or request.GET or None, request.teacher, student)
    context = {"school_class": student.school_class, "student": student, "form": form}
    if form.is_valid():
        # Whichever is in a class that can still sign in is the one to go on with.
        pair = [student, form.cleaned_data["other"]]
        pair.sort(key=lambda record: bool(record.school_class.archived_at))
        context["pair"] = kept, other = pair
        if request.method == "POST":
            Student.objects.filter(pk__in=[kept.pk, other.pk]).call_in_answers()
            merging.merge(kept, other)
            messages.success(request, _("Merged. This record has the work of both."))
            return redirect("people:student", kept.pk)
    return render(request, "rosters/merge.html", context)
