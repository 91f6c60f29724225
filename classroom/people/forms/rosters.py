"""The steps of an import. Between them the list travels in the teacher's own page, signed,
so that nothing of it is stored until the teacher confirms, and then only names and identifiers.
"""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

import msgspec
from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.rosters.reading import (
    MAX_BYTES,
    Column,
    Role,
    RosterError,
    RosterStudent,
    Sheet,
    read_file,
    read_text,
)

_PREVIEW_LASTS = timedelta(hours=4)


def names_field() -> forms.CharField:
    return forms.CharField(
        label=_("Students’ names"),
        help_text=_("One on each line, or paste columns from a spreadsheet."),
        required=False,
        # A tab at the start of a paste is an empty cell.
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocomplete": "off"}),
    )


class CarriedField(forms.CharField):
    """A value that goes to the browser and comes back unchanged."""

    widget = forms.HiddenInput

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape

    def clean(self, value: Any) -> Any:
        try:
            plain = signing.loads(value or "", salt=str(self.shape), max_age=_PREVIEW_LASTS)
        except signing.BadSignature:
            message = gettext("That preview is too old. Paste or upload the list again.")
            raise ValidationError(message) from None
        return msgspec.convert(plain, self.shape)

    def pack(self, value: object) -> str:
        packed = signing.dumps(msgspec.to_builtins(value), salt=str(self.shape), compress=True)
        if len(packed) > MAX_BYTES:
            raise RosterError(
                gettext("This list holds too much besides names. Delete some columns first.")
            )
        return packed


_SHEET = CarriedField(Sheet)
_STUDENTS = CarriedField(list[RosterStudent])


class ListForm(forms.Form):
    names = names_field()
    file = forms.FileField(
        label=_("Or upload a class list"),
        help_text=_(
            "CSV, TSV, text, xlsx, xls, ods or a OneRoster zip, up to 5 MB and 5,000 rows."
        ),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods,.zip"}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        names, file = self.cleaned_data["names"], self.cleaned_data["file"]
        if bool(names.strip()) == bool(file):
            raise ValidationError(_("Either paste names or choose a file."))
        try:
            self.cleaned_data["sheet"] = read_file(file.read()) if file else read_text(names)
        except RosterError as error:
            raise ValidationError(str(error)) from None


class ReadingForm(forms.Form):
    """How to read the list: which section, and which column holds what."""

    sheet = _SHEET
    section = forms.CharField(required=False, widget=forms.HiddenInput)
    # Until the teacher chooses columns they are guessed afresh, since worksheets may differ.
    own_columns = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for role in Role:
            self.fields[_field_for(role)] = forms.IntegerField(
                label=role.label, required=False, widget=forms.Select
            )

    @classmethod
    def offering(
        cls,
        sheet: Sheet,
        headers: Sequence[Column],
        columns: Mapping[Role, int],
        **initial: object,
    ) -> "ReadingForm":
        initial |= {_field_for(role): index for role, index in columns.items()}
        form = cls(initial={**initial, "sheet": _SHEET.pack(sheet)})
        choices = [("", "—"), *((header.index, _describe(header)) for header in headers)]
        for role in Role:
            form.fields[_field_for(role)].widget.choices = choices
        return form

    def column_fields(self) -> list[forms.BoundField]:
        return [self[_field_for(role)] for role in Role]

    def chosen_columns(self) -> dict[Role, int] | None:
        if not self.cleaned_data["own_columns"]:
            return None
        chosen = {role: self.cleaned_data[_field_for(role)] for role in Role}
        return {role: index for role, index in chosen.items() if index is not None}


class ConfirmForm(forms.Form):
    students = _STUDENTS

    @classmethod
    def offering(cls, students: Sequence[RosterStudent]) -> "ConfirmForm":
        return cls(initial={"students": _STUDENTS.pack(students)})


def _field_for(role: Role) -> str:
    return f"column_{role.value}"


def _describe(column: Column) -> str:
    return (
        f"{column.heading} ({'; '.join(column.samples[:2])})" if column.samples else column.heading
    )
