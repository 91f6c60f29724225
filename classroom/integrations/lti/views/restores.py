"""Letting scores go again after a backup was restored."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.people.access import (
    TeacherRequest,
    administrator_required,
    own_class,
    teacher_required,
)

from .. import restored
from ..models import Course, Platform


@administrator_required
def review(request: TeacherRequest, pk: int) -> HttpResponse:
    platform = get_object_or_404(Platform, pk=pk)
    if request.method == "POST":
        Platform.objects.filter(pk=pk).update(is_held=False)
    elif platform.is_held:
        context = {"platform": platform, "changes": restored.changes(platform)}
        return render(request, "integrations/lti/restored.html", context)
    messages.success(request, _("Scores are going to %(platform)s.") % {"platform": platform})
    return redirect("integrations:connections")


@teacher_required
@require_POST
def send_anyway(request: TeacherRequest, pk: int) -> HttpResponse:
    restored.send_anyway(get_object_or_404(Course, school_class=own_class(request, pk)))
    messages.info(request, _("Cardinal is sending them. Reload this page in a moment."))
    return redirect("lti:course", pk)
