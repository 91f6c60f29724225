"""The links that the administrator hands out, from the admin's list of teachers."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from .. import setup
from ..access import TeacherRequest, administrator_required
from ..addresses import site_url
from ..models import Teacher


@administrator_required
@require_POST
def invite(request: TeacherRequest) -> HttpResponse:
    return render(request, "people/link.html", {"link": site_url(request, setup.invitation_path())})


@administrator_required
@require_POST
def issue_reset_link(request: TeacherRequest, pk: int) -> HttpResponse:
    teacher = get_object_or_404(Teacher, pk=pk, user__is_active=True)
    link = site_url(request, setup.reset_path(teacher))
    return render(request, "people/link.html", {"link": link, "teacher": teacher})
