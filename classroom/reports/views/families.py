"""The sheet that goes home: printed by the teacher, or read by a family through its link."""

from http import HTTPStatus

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from classroom.people import devices
from classroom.people.access import TeacherRequest, own_class, own_student, teacher_required
from classroom.people.models import Link
from games import live

from ..family import family_sheets
from ..gradebook import roster

_SHEETS = "reports/family.html"
_PAGE = "reports/family_page.html"


@live.slow
@require_safe
@teacher_required
def of_student(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    context = {"school_class": student.school_class, "sheets": family_sheets([student])}
    return render(request, _SHEETS, context)


@live.slow
@require_safe
@teacher_required
def of_class(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    context = {"school_class": school_class, "sheets": family_sheets(roster(school_class))}
    return render(request, _SHEETS, context)


@live.slow
@require_safe
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.objects.find(token, Link.Kind.FAMILY)
    if not (link and link.student):
        with translation.override(devices.language_of(request)):
            return render(request, _PAGE, status=HTTPStatus.NOT_FOUND)
    student, school_class = link.student, link.student.school_class
    with translation.override(student.site_language), timezone.override(school_class.zone):
        [own] = family_sheets([student])
        return render(request, _PAGE, {"school_class": school_class, "sheet": own})


@teacher_required
def show_link(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    links = student.links.not_ended()
    own = links.known_to(request.teacher)
    has_left = hasattr(student, "leaver")
    if request.method == "POST" and not has_left:
        with transaction.atomic():
            student.school_class.lock()
            if not own.exists():
                student = own_student(request, pk)  # They may have been moved meanwhile.
                Link.objects.issue(Link.Kind.FAMILY, student=student, issued_by=request.teacher)
        return redirect("reports:family-link", pk)
    context = {
        "school_class": student.school_class,
        "student": student,
        "links": links,
        "has_left": has_left,
        "has_own": own.exists(),
    }
    return render(request, "reports/family_link.html", context)
