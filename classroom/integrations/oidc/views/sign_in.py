"""Going to the provider, and coming back."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.people import devices
from classroom.people.models import Link, Student, Teacher
from games import live
from games.tables.http import next_path

from .. import accounts, client, providers
from ..claims import Account, Refused
from ..models import Provider
from . import errands, setup, teachers
from .errands import Errand, turn_away

_CHOOSING = "oidc_choosing"
_TIME_TO_CHOOSE = timedelta(minutes=2)


@live.slow
@require_safe
def start(request: HttpRequest, kind: str) -> HttpResponse:
    provider = providers.offered().filter(kind=kind).first()
    if not provider:
        return turn_away(request)
    try:
        return errands.set_out(request, provider, Errand.SIGN_IN, next_path(request))
    except Refused as refusal:
        return turn_away(request, refusal, request.get_full_path())


@live.slow
@require_safe
def callback(request: HttpRequest, kind: str) -> HttpResponse:
    if request.user.is_authenticated and not errands.is_out(request):
        return redirect("people:front")  # They are in, and have pressed Back.
    errand, detail = errands.take(request)
    provider = providers.saved().filter(kind=kind).first()
    if provider and errand == Errand.TEST:
        return setup.finish_test(request, provider)
    if not (provider and provider.is_on):
        return turn_away(request)
    if errand == Errand.CONNECT:
        return teachers.finish_connecting(request, provider)
    try:
        account = client.finish(request, provider)
        teacher = accounts.teacher_of(account)
        if errand == Errand.INVITATION and not teacher:
            invitation = Link.objects.invitation(detail)
            teacher = accounts.accept_invitation(account, invitation)
        if teacher:
            return _let_teacher_in(request, teacher, detail if errand == Errand.SIGN_IN else "")
        return _find_child(request, account)
    except Refused as refusal:
        return turn_away(request, refusal, _way_back(provider, errand, detail))


def choose(request: HttpRequest, kind: str) -> HttpResponse:
    """For an account that is on more than one roster."""
    chosen_at, subject, address, until = request.session.get(_CHOOSING, ["", "", "", 0])
    provider = providers.offered().filter(kind=kind).first()
    if not provider or chosen_at != kind or until < timezone.now().timestamp():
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


def _let_teacher_in(request: HttpRequest, teacher: Teacher, then: str) -> HttpResponse:
    if not teacher.user.is_active:
        raise Refused(_("The administrator has stopped this teacher from signing in."))
    return devices.let_teacher_in(request, teacher.user, then)


def _way_back(provider: Provider, errand: Errand, detail: str) -> str:
    if errand == Errand.INVITATION:
        return reverse("people:invitation", args=[detail])
    return reverse("oidc:start", args=[provider.kind], query={"next": detail} if detail else None)
