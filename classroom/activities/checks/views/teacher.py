"""Giving checks to a class or to one child, and entering the scores of those on paper."""

from collections.abc import Sequence
from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from classroom.activities.paper.cards import Printed
from classroom.common.forms import editing, posted
from classroom.people.access import TeacherRequest, child_in_care, own_class, teacher_required
from classroom.people.models import Class, Student

from ..content import LENGTH, form_for
from ..forms import AimForm, GiveForm, GradeForm, NoteForm, ScoresForm, usual_grade
from ..growth import growth_of
from ..models import Aim, Check, Note

_GIVEN = "It is waiting on Home, for the next two weeks."
_NO_GRADE = "Choose the grade that the check is for."
_USUAL_TERM = timedelta(weeks=12)


@teacher_required
def list_checks(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    if "print" in request.POST:
        return _to_paper(request, "checks:paper", pk)
    with editing(request, school_class):
        form = GiveForm(school_class.students.all(), posted(request))
        if form.is_valid():
            Check.objects.give(list(form.cleaned_data["students"]), form.cleaned_data["grade"])
            messages.success(request, _GIVEN)
            return redirect("checks:list", pk)
    form.initial["grade"] = usual_grade(school_class)
    students = school_class.students.by_short_name()
    context = {"school_class": school_class, "form": form, "rows": growth_of(students)}
    return render(request, "checks/list.html", context | {"length": LENGTH})


@require_POST
@teacher_required
def give_to_one(request: TeacherRequest, pk: int) -> HttpResponse:
    student, form = child_in_care(request, pk), GradeForm(request.POST)
    if "print" in request.POST:
        return _to_paper(request, "checks:paper-one", pk)
    if form.is_valid():
        Check.objects.give([student], form.cleaned_data["grade"])
        messages.success(request, _GIVEN)
    else:
        messages.error(request, _NO_GRADE)
    return redirect("reports:student", pk)


@require_safe
@teacher_required
def print_for_class(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    return _print(request, school_class, school_class.language, reverse("checks:list", args=[pk]))


@require_safe
@teacher_required
def print_for_one(request: TeacherRequest, pk: int) -> HttpResponse:
    student = child_in_care(request, pk)
    return _print(request, student.school_class, student.site_language, _page_of(student))


@teacher_required
def enter_for_class(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    with editing(request, school_class):
        students = school_class.students.by_short_name()
        return _enter(request, school_class, students, reverse("checks:list", args=[pk]))


@teacher_required
def enter_for_one(request: TeacherRequest, pk: int) -> HttpResponse:
    student = child_in_care(request, pk)
    with editing(request, student.school_class):
        return _enter(request, student.school_class, [student], _page_of(student))


@teacher_required
def set_aim(request: TeacherRequest, pk: int) -> HttpResponse:
    student = child_in_care(request, pk)
    school_class = student.school_class
    with editing(request, student):
        saved = Aim.objects.filter(student=student).first()
        if saved and "remove" in request.POST:
            saved.delete()
            return redirect(_page_of(student))
        [growth], today = growth_of([student]), school_class.today
        initial = {} if saved else {"grade": growth.grade, "by": today + _USUAL_TERM}
        aim = saved or Aim(student=student, set_on=today)
        form = AimForm(posted(request), instance=aim, initial=initial)
        if form.is_valid():
            form.save()
            return redirect(_page_of(student))
    context = {"form": form, "heading": "A goal", "can_remove": saved}
    return _form_page(request, student, context)


@teacher_required
def add_note(request: TeacherRequest, pk: int) -> HttpResponse:
    student = child_in_care(request, pk)
    with editing(request, student):
        note = Note(student=student, date=student.school_class.today)
        form = NoteForm(posted(request), instance=note)
        if form.is_valid():
            student.notes.get_or_create(**form.cleaned_data)
            return redirect(_page_of(student))
    return _form_page(request, student, {"form": form, "heading": "A note on the graph"})


@require_POST
@teacher_required
def remove_check(request: TeacherRequest, pk: int, check_pk: int) -> HttpResponse:
    student = child_in_care(request, pk)
    student.checks.filter(pk=check_pk).delete()
    return redirect(_page_of(student))


@require_POST
@teacher_required
def remove_note(request: TeacherRequest, pk: int, note_pk: int) -> HttpResponse:
    student = child_in_care(request, pk)
    student.notes.filter(pk=note_pk).delete()
    return redirect(_page_of(student))


def _page_of(student: Student) -> str:
    return reverse("reports:student", args=[student.pk], fragment="checks")


def _form_page(request: TeacherRequest, student: Student, context: dict) -> HttpResponse:
    context |= {"school_class": student.school_class, "student": student, "back": _page_of(student)}
    return render(request, "checks/form.html", context)


def _to_paper(request: TeacherRequest, route: str, pk: int) -> HttpResponse:
    return redirect(reverse(route, args=[pk], query={"grade": request.POST.get("grade", "")}))


def _print(request: TeacherRequest, school_class: Class, language: str, back: str) -> HttpResponse:
    form = GradeForm(request.GET)
    if not form.is_valid():
        messages.error(request, _NO_GRADE)
        return redirect(back)
    grade = form.cleaned_data["grade"]
    context = {
        "school_class": school_class,
        "language": language,
        "back": back,
        "grade": Class.GRADES[grade],
        "problems": [Printed(problem) for problem in form_for(grade, school_class.today)],
    }
    return render(request, "checks/paper.html", context)


def _enter(
    request: TeacherRequest, school_class: Class, students: Sequence[Student], back: str
) -> HttpResponse:
    initial = {"grade": request.GET.get("grade") or usual_grade(school_class)}
    form = ScoresForm(students, school_class.today, posted(request), initial=initial)
    if form.is_valid():
        count = form.save()
        messages.success(request, f"Saved {count} score{pluralize(count)}.")
        return redirect(back)
    context = {"school_class": school_class, "form": form, "back": back, "length": LENGTH}
    return render(request, "checks/scores.html", context)
