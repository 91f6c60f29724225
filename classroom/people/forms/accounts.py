from typing import Any

from django.contrib.auth import forms as auth_forms
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from .. import devices, throttle
from ..models import User

_PASSWORD_HELP = _("At least 10 characters. A few unrelated words work well.")


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match."),
        "throttled": _(
            "There have been too many wrong tries. Wait 15 minutes, use a browser where you have "
            "signed in before, or ask your administrator for a reset link."
        ),
    }

    def clean_username(self) -> str:
        return User.normalize_username(self.cleaned_data["username"])

    def clean(self) -> dict[str, Any]:
        if self.errors or not self.request:
            return self.cleaned_data
        username = self.cleaned_data["username"]
        device = devices.teachers_device(self.request, username)
        try:
            with throttle.password_try(self.request, username, device):
                return super().clean()
        except throttle.Throttled:
            raise ValidationError(self.error_messages["throttled"], code="throttled") from None


class NewTeacherForm(auth_forms.BaseUserCreationForm):
    username = auth_forms.UsernameField(
        label=_("Username"),
        max_length=150,
        validators=[UnicodeUsernameValidator()],
        error_messages={"unique": _("Another teacher has that username.")},
    )

    class Meta:
        model = User
        fields = ["display_name", "username"]
        labels = {"display_name": _("Your name")}
        help_texts = {"display_name": _("As your students know you.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["username"].widget.attrs["autofocus"]
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["password2"].help_text = ""


class ResetPasswordForm(auth_forms.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(auth_forms.PasswordChangeForm, ResetPasswordForm):
    pass
