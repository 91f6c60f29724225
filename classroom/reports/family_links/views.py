from http import HTTPStatus

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.people import devices
from classroom.people.access import TeacherRequest, own_student, teacher_required
from classroom.people.addresses import site_url
from classroom.people.models import FamilyLink
from games import live
from games.tables.locks import lock_row

from ..family import family_reports

_PAGE = "reports/family_page.html"


@live.slow
@require_safe
def report(request: HttpRequest, token: str) -> HttpResponse:
    link = FamilyLink.objects.filter(token=token.replace("\0", "")).first()
    if not link:
        with translation.override(devices.language_of(request)):
            return render(request, _PAGE, status=HTTPStatus.NOT_FOUND)
    student, school_class = link.student, link.student.school_class
    with translation.override(student.site_language), timezone.override(school_class.zone):
        [own] = family_reports(school_class, [student])
        return render(request, _PAGE, {"school_class": school_class, "report": own})


@teacher_required
def show_link(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    if request.method == "POST":
        with transaction.atomic():
            lock_row(student)
            FamilyLink.objects.get_or_create(student=student)
        return redirect("family:link", pk)
    link = FamilyLink.objects.filter(student=student).first()
    context = {
        "school_class": student.school_class,
        "student": student,
        "link": link,
        "url": link and site_url(request, link.get_absolute_url()),
    }
    return render(request, "reports/family_link.html", context)


@require_POST
@teacher_required
def revoke(request: TeacherRequest, pk: int) -> HttpResponse:
    FamilyLink.objects.filter(student=own_student(request, pk)).delete()
    messages.success(request, _("That link no longer works."))
    return redirect("family:link", pk)
