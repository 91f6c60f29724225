from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm
from classroom.common.ids import IdChoiceField

from ..models import Class, Student, Teacher
from ..names import tidy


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
