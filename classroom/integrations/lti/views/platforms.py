"""The administrator's pages for setting a platform up."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.people.access import TeacherRequest, administrator_required
from games import live

from ...views import set_up
from .. import keys, restored
from ..addresses import Tool
from ..claims import ROSTER_SCOPE, SCORE_SCOPE
from ..forms import PlatformForm
from ..models import Platform, PlatformError, ToolKey


@require_safe
def public_keys(request: HttpRequest) -> HttpResponse:
    """Not `@live.slow`, since a platform asks for these while a slow view waits for it."""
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
    steps = f"integrations/lti/steps/_{platform.kind}.html"
    context = {"platform": platform, "tool": Tool.at(request), "steps": steps}
    return set_up(request, PlatformForm, platform, "integrations/lti/platform.html", **context)


@live.slow
@administrator_required
@require_POST
def try_connection(request: TeacherRequest, pk: int) -> HttpResponse:
    from ..connection import connect, fetch_keys

    platform = get_object_or_404(Platform, pk=pk)
    checks = (
        (_("The platform’s keys"), ""),
        (_("Access to rosters"), ROSTER_SCOPE),
        (_("Access to scores"), SCORE_SCOPE),
    )
    for label, scope in checks:
        try:
            if scope:
                with connect(platform) as connection:
                    connection.forget_token([scope])
                    connection.get_access_token([scope])
            else:
                fetch_keys(platform)
        except PlatformError as error:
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


@administrator_required
def review_restore(request: TeacherRequest, pk: int) -> HttpResponse:
    """What sending would change after a backup was restored, and the button that starts it."""
    platform = get_object_or_404(Platform, pk=pk)
    if request.method == "POST":
        Platform.objects.filter(pk=pk).update(is_held=False)
    elif platform.is_held:
        context = {"platform": platform, "changes": restored.changes(platform)}
        return render(request, "integrations/lti/restored.html", context)
    messages.success(request, _("Scores are going to %(platform)s.") % {"platform": platform})
    return redirect("integrations:connections")
