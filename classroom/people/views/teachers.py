"""The links that the administrator hands out, from the admin's list of teachers."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from .. import links
from ..access import TeacherRequest, administrator_required
from ..addresses import site_url
from ..models import Teacher


@administrator_required
@require_POST
def invite(request: TeacherRequest) -> HttpResponse:
    link = site_url(request, links.invitation_path(request.teacher))
    return render(request, "people/link.html", {"link": link})


@administrator_required
@require_POST
def issue_reset_link(request: TeacherRequest, pk: int) -> HttpResponse:
    teacher = get_object_or_404(Teacher, pk=pk, user__is_active=True)
    link = site_url(request, links.reset_path(teacher, request.teacher))
    return render(request, "people/link.html", {"link": link, "teacher": teacher})
