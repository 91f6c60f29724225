from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from classroom.rosters.reading import RosterError, find_students
from classroom.rosters.reading.school import SchoolList, by_section

from ..destinations import Destinations
from ..models import Class, Teacher
from ..school_import import Destination
from .classes import ClassForm
from .rosters import CarriedField, ListForm

_CARRIED = CarriedField(tuple[SchoolList, dict[str, str]])


class SchoolListForm(ListForm):
    """The list, and the settings of any classes that it makes."""

    time_zone = ClassForm.base_fields["time_zone"]
    language = ClassForm.base_fields["language"]

    field_order = ["file", "names"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].label = _("A list with sections")
        self.fields["names"].label = _("Or paste it")
        self.fields["names"].help_text = _("Columns from a spreadsheet, with their headings.")
        self.fields["names"].widget.attrs["rows"] = 4

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        settings = {name: self.cleaned_data[name] for name in ("time_zone", "language")}
        try:
            listed = by_section(find_students(self.cleaned_data["sheet"]))
            self.cleaned_data |= {"listed": listed, "carried": _CARRIED.pack((listed, settings))}
        except RosterError as error:
            raise ValidationError(str(error)) from None


class PlanForm(forms.Form):
    """The choices made on the preview, with a `section_N` for each section."""

    carried = _CARRIED
    move_others = forms.BooleanField(required=False)
    # The fingerprint of the plan that was shown. Only the button that confirms sends it.
    confirm = forms.CharField(required=False)

    def chosen(self, offered: Destinations) -> list[Destination]:
        """What is no longer offered, such as a class since archived, is left out."""
        listed, _settings = self.cleaned_data["carried"]
        options: list[Class | Teacher] = [*offered.teachers, *offered.classes]
        by_value = {value_of(option): option for option in options}
        sent = [self.data.get(f"section_{place}", "") for place in range(len(listed.sections))]
        return [by_value.get(value) for value in sent]


def value_of(destination: Destination) -> str:
    return f"{destination._meta.model_name}:{destination.pk}" if destination else ""
