"""Every trip to a provider ends at `callback`. The session remembers what the trip was for."""

from datetime import timedelta
from enum import StrEnum, auto
from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.people import devices
from classroom.people.access import TeacherRequest, administrator_required, teacher_required
from classroom.people.links import site_url
from classroom.people.models import Link, Student
from games import live
from games.tables.http import next_path

from .. import Refused, has_oidc
from ..views import set_up
from . import accounts, client
from .accounts import Account
from .forms import ProviderForm
from .models import Provider

# Keys in the session.
_TRIP, _CHOOSING = "oidc_errand", "oidc_choosing"
_TIME_TO_CHOOSE = timedelta(minutes=2)


class Trip(StrEnum):
    SIGN_IN = auto()
    INVITATION = auto()  # makes a new teacher
    CONNECT = auto()  # gives the account to the teacher who is signed in
    TEST = auto()


@live.slow
@require_safe
def start(request: HttpRequest, kind: str) -> HttpResponse:
    if provider := Provider.objects.offered().filter(kind=kind).first():
        return _go_to_provider(request, provider, Trip.SIGN_IN, next_path(request))
    return _refusal_page(request)


@live.slow
@require_safe
def accept_invitation(request: HttpRequest, token: str, kind: str) -> HttpResponse:
    provider = Provider.objects.offered().filter(kind=kind).first()
    if provider and Link.objects.invitation(token):
        return _go_to_provider(request, provider, Trip.INVITATION, token)
    return redirect("people:invitation", token)


@live.slow
@require_POST
@teacher_required
def connect(request: TeacherRequest, kind: str) -> HttpResponse:
    if provider := Provider.objects.offered().filter(kind=kind).first():
        return _go_to_provider(request, provider, Trip.CONNECT)
    return redirect("people:change-password")


@live.slow
@require_POST
@administrator_required
def try_connection(request: TeacherRequest, kind: str) -> HttpResponse:
    """A whole sign-in, since nothing less tries the secret and the redirect address."""
    if provider := Provider.objects.usable().filter(kind=kind).first():
        return _go_to_provider(request, provider, Trip.TEST)
    return redirect("integrations:connections")


@live.slow
@require_safe
def callback(request: HttpRequest, kind: str) -> HttpResponse:
    if request.user.is_authenticated and _TRIP not in request.session:
        return redirect("people:front")  # They are in, and have pressed Back.
    trip, detail = request.session.pop(_TRIP, [Trip.SIGN_IN, ""])
    provider = Provider.objects.usable().filter(kind=kind).first()
    if not (provider and (provider.is_on or trip == Trip.TEST)):
        return _refusal_page(request)
    try:
        if trip == Trip.TEST:
            return _finish_test(request, provider)
        if trip == Trip.CONNECT:
            return _finish_connecting(request, provider)
        return _finish_signing_in(request, provider, trip, detail)
    except Refused as refusal:
        if trip == Trip.INVITATION:
            again = reverse("people:invitation", args=[detail])
        else:
            again = reverse("oidc:start", args=[kind], query={"next": detail} if detail else None)
        return _report(request, provider, trip, refusal, again)


def choose(request: HttpRequest, kind: str) -> HttpResponse:
    """For an account that is on more than one roster."""
    account_kind, subject, address, until = request.session.get(_CHOOSING, ["", "", "", 0])
    provider = Provider.objects.offered().filter(kind=kind).first()
    if not provider or account_kind != kind or until < timezone.now().timestamp():
        return redirect("people:front")
    account = Account(provider, subject, address)
    children = accounts.children_of(account)
    if not children:
        return redirect("people:front")
    for student in children:
        if request.POST.get("student") == str(student.pk):
            del request.session[_CHOOSING]
            return _let_child_in(request, account, student)
    with translation.override(children[0].site_language):
        return render(request, "integrations/oidc/choose.html", {"students": children})


@require_POST
@teacher_required
def disconnect(request: TeacherRequest, kind: str) -> HttpResponse:
    if kind not in Provider.Kind.values:
        raise Http404
    if request.user.has_usable_password():
        request.user.identities.filter(provider__kind=kind).delete()
        messages.success(request, _("That account no longer signs you in."))
    else:
        messages.error(request, _("You have no password, so you would be locked out."))
    return redirect("people:change-password")


@administrator_required
def edit(request: TeacherRequest, kind: str) -> HttpResponse:
    if kind not in Provider.Kind.values:
        raise Http404
    if not has_oidc():
        return redirect("integrations:connections")
    provider = Provider.objects.filter(kind=kind).first() or Provider(kind=kind)
    url = site_url(request, provider.callback_path)
    context = {"provider": provider, "callback": url, "is_https": url.startswith("https:")}
    return set_up(request, ProviderForm, provider, "integrations/oidc/provider.html", **context)


@require_POST
@administrator_required
def remove(request: TeacherRequest, kind: str) -> HttpResponse:
    if provider := Provider.objects.filter(kind=kind).first():
        provider.delete()
        messages.success(request, _("Removed. Cardinal no longer contacts that provider."))
    return redirect("integrations:connections")


def _go_to_provider(
    request: HttpRequest, provider: Provider, trip: Trip, detail: str = ""
) -> HttpResponse:
    """`detail` is the page to come back to, or the invitation's token."""
    try:
        url = client.begin(request, provider)
    except Refused as refusal:
        return _report(request, provider, trip, refusal, again=request.get_full_path())
    request.session[_TRIP] = [trip, detail]
    if request.method == "GET":
        return redirect(url)
    # The content security policy's `form-action` would stop a form's redirect to another site.
    response = render(request, "integrations/oidc/onward.html", {"provider": provider, "url": url})
    response["Refresh"] = f"0; url={url}"
    return response


def _finish_test(request: HttpRequest, provider: Provider) -> HttpResponse:
    account = client.finish(request, provider)
    text = _("The connection works: %(provider)s vouched for %(address)s.")
    messages.success(request, text % {"provider": provider, "address": account.address})
    return redirect(provider)


def _finish_connecting(request: HttpRequest, provider: Provider) -> HttpResponse:
    if request.user.is_authenticated and request.user.is_teacher:
        account = client.finish(request, provider)
        accounts.connect_teacher(account, request.user)
        text = _("You can now sign in as %(address)s.")
        messages.success(request, text % {"address": account.address})
    return redirect("people:change-password")


def _finish_signing_in(
    request: HttpRequest, provider: Provider, trip: Trip, detail: str
) -> HttpResponse:
    account = client.finish(request, provider)
    teacher = accounts.teacher_of(account)
    if trip == Trip.INVITATION and not teacher:
        teacher = accounts.accept_invitation(account, Link.objects.invitation(detail))
    if not teacher:
        return _find_child(request, account)
    if not teacher.user.is_active:
        raise Refused(_("The administrator has stopped this teacher from signing in."))
    return devices.let_teacher_in(request, teacher.user, detail if trip == Trip.SIGN_IN else "")


def _find_child(request: HttpRequest, account: Account) -> HttpResponse:
    children = accounts.children_of(account)
    if not children:
        text = _(
            "%(address)s matches nobody here. For a student, check the school email under "
            "Students, and reset their sign-in if their account is new. A teacher signs in with "
            "their password once, and connects the account under Password."
        )
        raise Refused(text % {"address": account.address})
    if len(children) == 1:
        return _let_child_in(request, account, children[0])
    until = (timezone.now() + _TIME_TO_CHOOSE).timestamp()
    request.session[_CHOOSING] = [account.provider.kind, account.subject, account.address, until]
    return redirect("oidc:choose", account.provider.kind)


def _let_child_in(request: HttpRequest, account: Account, student: Student) -> HttpResponse:
    accounts.connect_child(account, student)
    return devices.remember_class(devices.let_student_in(request, student), student.school_class)


def _report(
    request: HttpRequest, provider: Provider, trip: Trip, refusal: Refused, again: str
) -> HttpResponse:
    """A teacher who is signed in goes back to their page. Others get a link to try `again`."""
    if trip in (Trip.SIGN_IN, Trip.INVITATION):
        return _refusal_page(request, refusal, again)
    messages.error(request, str(refusal))
    return redirect(provider if trip == Trip.TEST else "people:change-password")


def _refusal_page(
    request: HttpRequest, refusal: Refused | None = None, again: str = ""
) -> HttpResponse:
    """In a child's words, with the cause beneath for whoever comes to help."""
    context = {
        "cause": refusal or _("This way of signing in is turned off."),
        "not_known": refusal and not isinstance(refusal, client.ExchangeFailed),
        "again": again,
    }
    status = HTTPStatus.FORBIDDEN if refusal else HTTPStatus.GONE
    with translation.override(devices.language_of(request)):
        return render(request, "integrations/oidc/refused.html", context, status=status)
