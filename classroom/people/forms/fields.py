"""Fields that choose people. Django lets an absurdly large id for one overflow SQLite."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ..models import Teacher


class _RefusesOverflow(forms.Field):
    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:
            message = self.error_messages["invalid_choice"]
            raise ValidationError(message, "invalid_choice", {"value": value}) from None


class TeacherField(_RefusesOverflow, forms.ModelChoiceField):
    def label_from_instance(self, teacher: Teacher) -> str:
        return f"{teacher} ({teacher.user.username})"


class StudentsField(_RefusesOverflow, forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
