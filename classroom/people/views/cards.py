from collections.abc import Sequence

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games import live

from .. import throttle
from ..access import TeacherRequest, own_class, own_student, teacher_required
from ..links import site_url
from ..models import Class, Student

_CARDS_PER_SHEET = 8


@live.slow
@teacher_required
def print_cards(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    return _render_cards(request, school_class, list(school_class.students.select_related("user")))


@teacher_required
def print_card(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    return _render_cards(request, student.school_class, [student])


def _render_cards(
    request: TeacherRequest, school_class: Class, students: Sequence[Student]
) -> HttpResponse:
    throttle.trust_code(request, school_class)
    starts = range(0, len(students), _CARDS_PER_SHEET)
    context = {
        "school_class": school_class,
        "sheets": [students[start : start + _CARDS_PER_SHEET] for start in starts],
        "address": site_url(request).removeprefix("http://"),
        "badge_url": site_url(request, reverse("people:badge")) + "#",
        "only_this_computer": not settings.SITE_URL,
        "only_this_network": settings.LAN_ONLY,
    }
    return render(request, "people/cards.html", context)
