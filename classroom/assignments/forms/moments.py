from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext as _

_YEARS = range(2000, 2100)


class MomentField(forms.DateTimeField):
    """A date and time on the class's own clock."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        try:
            moment = super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise forms.ValidationError(
                _("The clocks change then, so that time is skipped or comes twice. Pick another.")
            ) from error
        if moment and moment.year not in _YEARS:
            raise forms.ValidationError(_("Check the year."))
        return moment
