"""The administrator's page for one provider."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.common.forms import editing, posted
from classroom.people.access import TeacherRequest, administrator_required
from classroom.people.links import site_url
from games import live

from .. import client, providers
from ..claims import Refused
from ..forms import ProviderForm
from ..models import Provider
from . import errands


@administrator_required
def edit(request: TeacherRequest, kind: str) -> HttpResponse:
    if kind not in Provider.Kind.values:
        raise Http404
    if not providers.is_installed():
        return redirect("integrations:connections")
    provider = Provider.objects.filter(kind=kind).first() or Provider(kind=kind)
    with editing(request, provider):
        form = ProviderForm(posted(request), instance=provider)
        if form.is_valid():
            form.save()
            messages.success(request, _("Saved. Now test the connection."))
            return redirect(provider)
    callback = site_url(request, provider.callback_path)
    context = {
        "provider": provider,
        "form": form,
        "callback": callback,
        "is_https": callback.startswith("https:"),
    }
    return render(request, "integrations/oidc/provider.html", context)


@live.slow
@require_POST
@administrator_required
def try_connection(request: TeacherRequest, kind: str) -> HttpResponse:
    """A whole sign-in, since nothing less tries the secret and the redirect address."""
    provider = providers.saved().filter(kind=kind).first()
    if not provider:
        return redirect("integrations:connections")
    try:
        return errands.set_out(request, provider, errands.Errand.TEST)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(provider)


def finish_test(request: HttpRequest, provider: Provider) -> HttpResponse:
    try:
        account = client.finish(request, provider)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        text = _("The connection works: %(provider)s vouched for %(address)s.")
        messages.success(request, text % {"provider": provider, "address": account.address})
    return redirect(provider)


@require_POST
@administrator_required
def remove(request: TeacherRequest, kind: str) -> HttpResponse:
    if provider := Provider.objects.filter(kind=kind).first():
        provider.delete()
        messages.success(request, _("Removed. Cardinal no longer contacts that provider."))
    return redirect("integrations:connections")
