"""Ids in addresses and forms. SQLite raises `OverflowError` for one that is too large."""

from typing import Any

from django import forms
from django.urls.converters import IntConverter

# Any number of this many digits fits in 64 bits.
_MOST_DIGITS = 18


def is_too_long(sent: object) -> bool:
    return isinstance(sent, str) and len(sent) > _MOST_DIGITS


class IdConverter(IntConverter):
    """`<id:pk>`, which every route has in place of `<int:pk>`."""

    regex = f"[0-9]{{1,{_MOST_DIGITS}}}"


class IdChoiceField(forms.ModelChoiceField):
    def clean(self, value: Any) -> Any:
        for sent in value if isinstance(value, list) else [value]:
            if is_too_long(sent):
                message = self.error_messages["invalid_choice"]
                raise forms.ValidationError(message, "invalid_choice", {"value": sent})
        return super().clean(value)


class IdMultipleChoiceField(IdChoiceField, forms.ModelMultipleChoiceField):
    pass
