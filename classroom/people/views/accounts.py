"""Teachers' accounts: inviting, getting one, signing in, and passwords."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from classroom.common.forms import posted
from games import live
from games.tables.http import next_path

from .. import devices, links
from ..access import TeacherRequest, administrator_required, teacher_required
from ..forms import ChangePasswordForm, NewTeacherForm, ResetPasswordForm, SignInForm
from ..models import Link, Teacher


class _SignInView(auth_views.LoginView):
    form_class = SignInForm
    template_name = "people/sign_in.html"

    def get_redirect_url(self) -> str:
        return next_path(self.request)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        self.request.session.clear_expired()
        return devices.let_teacher_in(self.request, form.get_user(), self.get_success_url())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response


sign_in = live.slow(_SignInView.as_view())


@live.slow
@sensitive_post_parameters()
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.objects.find(token, Link.Kind.RESET)
    if not (link and link.teacher):
        return _dead_link(request)
    form = ResetPasswordForm(link.teacher.user, posted(request))
    if not form.is_valid():
        return render(request, "people/reset_password.html", {"form": form})
    user = form.save(commit=False)
    with transaction.atomic():
        if not link.use_up():
            return _dead_link(request)
        user.save(update_fields=["password"])
    response = devices.let_teacher_in(request, user)
    messages.success(request, _("Your password has been changed."))
    return response


@live.slow
@sensitive_post_parameters()
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Link.objects.invitation(token)
    if not invitation:
        return _dead_link(request)
    form = NewTeacherForm(posted(request))
    if not form.is_valid():
        return render(request, "people/new_teacher.html", {"form": form, "invitation": invitation})
    # Hashing takes a while, so it is done before the write lock is taken.
    user = form.save(commit=False)
    with transaction.atomic():
        if not invitation.use_up():
            return _dead_link(request)
        user.save()
        Teacher.objects.create(user=user, is_administrator=invitation.is_for_first_teacher)
    return devices.let_teacher_in(request, user)


@live.slow
@sensitive_post_parameters()
@teacher_required
def change_password(request: TeacherRequest) -> HttpResponse:
    form = ChangePasswordForm(request.user, posted(request))
    if not form.is_valid():
        return render(request, "people/change_password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    Link.objects.filter(teacher=request.teacher).end()
    messages.success(request, _("Your password has been changed."))
    return redirect("people:classes")


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "people/dead_link.html", status=HTTPStatus.NOT_FOUND)


@administrator_required
@require_POST
def invite(request: TeacherRequest) -> HttpResponse:
    link = links.site_url(request, links.invitation_path(request.teacher))
    return render(request, "people/link.html", {"link": link})


@administrator_required
@require_POST
def issue_reset_link(request: TeacherRequest, pk: int) -> HttpResponse:
    teacher = get_object_or_404(Teacher, pk=pk, user__is_active=True)
    link = links.site_url(request, links.reset_path(teacher, request.teacher))
    return render(request, "people/link.html", {"link": link, "teacher": teacher})
