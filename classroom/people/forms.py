"""The forms for teachers' accounts, classes, groups and students."""

import zoneinfo
from functools import cache
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm
from classroom.common.ids import IdChoiceField, IdMultipleChoiceField

from . import devices, throttle
from .models import Class, Group, Student, Teacher, User
from .names import fold, tidy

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


@cache
def _time_zones() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in zoneinfo.available_timezones() if "/" in zone or zone == "UTC")
    return [("", "—"), *((zone, zone.replace("_", " ")) for zone in zones)]


class ClassForm(EditForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=_time_zones, help_text=_("Due dates are in this zone.")
    )
    language = forms.ChoiceField(
        label=_("Children’s language"),
        choices=settings.LANGUAGES,
        help_text=_("You can also choose for each child. Translations are model-made."),
    )

    class Meta:
        model = Class
        fields = ["name", "grade", "time_zone", "language", "secret"]
        help_texts = {
            "grade": _("Practice starts near it, and then finds each child’s own skills.")
        }
        labels = {"name": _("Class name")}
        widgets = {"secret": forms.RadioSelect}


class _TeacherField(IdChoiceField):
    def label_from_instance(self, teacher: Teacher) -> str:
        return f"{teacher} ({teacher.user.username})"


class CoTeacherForm(forms.Form):
    teacher = _TeacherField(None, label=_("Add a co-teacher"), empty_label="—")

    def __init__(self, school_class: Class, data: Any = None) -> None:
        super().__init__(data)
        self.colleagues = (
            Teacher.objects.filter(user__is_active=True)
            .exclude(classes=school_class)
            .select_related("user")
            .order_by("user__display_name")
        )
        self.fields["teacher"].queryset = self.colleagues  # type: ignore[attr-defined]


class DeleteClassForm(forms.Form):
    name = forms.CharField(
        label=_("Type the class’s name to confirm"),
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, school_class: Class, data: Any = None) -> None:
        super().__init__(data)
        self.school_class = school_class

    def clean_name(self) -> str:
        if fold(self.cleaned_data["name"]) != fold(self.school_class.name):
            raise ValidationError(_("That is not this class’s name. Nothing was deleted."))
        return self.school_class.name


class GroupForm(EditForm):
    class Meta:
        model = Group
        fields = ["name", "students"]
        field_classes = {"students": IdMultipleChoiceField}
        labels = {"name": _("Group name"), "students": _("Students")}
        help_texts = {"name": _("Only teachers see it.")}
        widgets = {"students": forms.CheckboxSelectMultiple}

    def __init__(self, group: Group, data: Any = None) -> None:
        super().__init__(data, instance=group)
        self.fields["students"].queryset = group.school_class.students.all()  # type: ignore[attr-defined]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = self.instance.school_class.groups.exclude(pk=self.instance.pk)
        if others.filter(name__iexact=name).exists():
            raise ValidationError(_("This class already has a group of that name."))
        return name


class _NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class StudentForm(EditForm):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("The same as the class")), *settings.LANGUAGES],
        required=False,
    )

    class Meta:
        model = Student
        fields = ["given_name", "family_name", "language", "sis_id", "login", "email"]
        field_classes = {"given_name": _NameField, "family_name": _NameField}
        labels = {"given_name": _("First name"), "family_name": _("Last name")}


class MoveForm(forms.Form):
    school_class = IdChoiceField(Class.objects.none(), label=_("New class"), empty_label="—")

    def __init__(self, teacher: Teacher, student: Student, data: Any = None) -> None:
        super().__init__(data)
        self.classes = teacher.classes.current().exclude(pk=student.school_class_id)
        self.fields["school_class"].queryset = self.classes  # type: ignore[attr-defined]
