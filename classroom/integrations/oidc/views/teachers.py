"""How a teacher comes to have a school account here: by invitation, or by connecting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.people.access import TeacherRequest, teacher_required
from classroom.people.models import Link
from games import live

from .. import accounts, client, providers
from ..claims import Refused
from ..models import Provider
from . import errands
from .errands import Errand


@live.slow
@require_safe
def accept(request: HttpRequest, token: str, kind: str) -> HttpResponse:
    provider = providers.offered().filter(kind=kind).first()
    if not (provider and Link.objects.invitation(token)):
        return redirect("people:invitation", token)
    try:
        return errands.set_out(request, provider, Errand.INVITATION, token)
    except Refused as refusal:
        return errands.turn_away(request, refusal, request.path)


@live.slow
@require_POST
@teacher_required
def connect(request: TeacherRequest, kind: str) -> HttpResponse:
    if provider := providers.offered().filter(kind=kind).first():
        try:
            return errands.set_out(request, provider, Errand.CONNECT)
        except Refused as refusal:
            messages.error(request, str(refusal))
    return redirect("people:change-password")


def finish_connecting(request: HttpRequest, provider: Provider) -> HttpResponse:
    if request.user.is_authenticated and request.user.is_teacher:
        try:
            account = client.finish(request, provider)
            accounts.connect_teacher(account, request.user)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            text = _("You can now sign in as %(address)s.")
            messages.success(request, text % {"address": account.address})
    return redirect("people:change-password")


@require_POST
@teacher_required
def disconnect(request: TeacherRequest, kind: str) -> HttpResponse:
    if request.user.has_usable_password():
        for identity in request.user.identities.filter(provider__kind=kind):
            identity.delete()
        messages.success(request, _("That account no longer signs you in."))
    else:
        messages.error(request, _("You have no password, so you would be locked out."))
    return redirect("people:change-password")
