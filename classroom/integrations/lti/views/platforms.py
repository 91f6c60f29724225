"""The administrator's pages for setting a platform up."""

from copy import copy

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.common.forms import editing, posted
from classroom.people.access import TeacherRequest, administrator_required
from games import live

from .. import keys, services
from ..forms import PlatformForm
from ..models import Platform, ToolKey
from ..products import Tool


@require_safe
def public_keys(request: HttpRequest) -> HttpResponse:
    """Not slow: a platform asks for these while a slow view is waiting for that platform."""
    return JsonResponse({"keys": keys.published()})


@live.slow
@administrator_required
def add(request: TeacherRequest, kind: str) -> HttpResponse:
    if kind not in Platform.Kind.values:
        raise Http404
    name = "" if kind == Platform.Kind.OTHER else str(Platform.Kind(kind).label)
    return _set_up(request, Platform(kind=kind, name=name))


@live.slow
@administrator_required
def edit(request: TeacherRequest, pk: int) -> HttpResponse:
    return _set_up(request, get_object_or_404(Platform, pk=pk))


def _set_up(request: TeacherRequest, platform: Platform) -> HttpResponse:
    with editing(request, platform):
        form = PlatformForm(posted(request), instance=copy(platform))
        if form.is_valid():
            keys.current()
            saved = form.save()
            messages.success(request, _("Saved. Now test the connection."))
            return redirect(saved)
    context = {
        "platform": platform,
        "form": form,
        "tool": Tool.at(request),
        "steps": f"integrations/lti/steps/_{platform.kind}.html",
    }
    return render(request, "integrations/lti/platform.html", context)


@live.slow
@administrator_required
@require_POST
def try_connection(request: TeacherRequest, pk: int) -> HttpResponse:
    platform = get_object_or_404(Platform, pk=pk)
    checks = (
        (_("The platform’s keys"), ""),
        (_("Access to rosters"), services.ROSTER_SCOPE),
        (_("Access to scores"), services.SCORE_SCOPE),
    )
    for label, scope in checks:
        try:
            if scope:
                with services.connect(platform) as connection:
                    connection.forget_token([scope])
                    connection.get_access_token([scope])
            else:
                services.fetch_keys(platform)
        except services.PlatformError as error:
            messages.error(request, _("%(check)s: %(why)s") % {"check": label, "why": error})
        else:
            messages.success(request, _("%(check)s: working.") % {"check": label})
    return redirect(platform)


@administrator_required
@require_POST
def remove(request: TeacherRequest, pk: int) -> HttpResponse:
    with transaction.atomic():
        platform = get_object_or_404(Platform.objects.select_for_update(), pk=pk)
        platform.delete()
        if not Platform.objects.exists():
            ToolKey.objects.all().delete()
    messages.success(request, _("%(platform)s has been removed.") % {"platform": platform})
    return redirect("integrations:connections")


@live.slow
@administrator_required
@require_POST
def replace_key(request: TeacherRequest) -> HttpResponse:
    keys.replace()
    messages.success(request, _("Cardinal has a new key. Platforms fetch it by themselves."))
    return redirect("integrations:connections")
