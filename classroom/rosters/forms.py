"""Giving a list, and saying how to read it.

Between the steps the list travels in the teacher's own page, signed, so that nothing of it is
stored until the teacher confirms, and then only names and identifiers.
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

from classroom.common.ids import IdChoiceField
from classroom.people.forms import ClassForm
from classroom.people.models import Student, Teacher
from classroom.people.names import tidy

from .reading import (
    ENCODINGS,
    MAX_BYTES,
    Column,
    ColumnsUnclear,
    Role,
    Roster,
    RosterError,
    Sheet,
    find_students,
    read_file,
    read_text,
)

_PREVIEW_LASTS = timedelta(hours=4)


class Upload(msgspec.Struct):
    # The file itself, if its encoding was a guess that the teacher may want to change.
    content: Sheet | bytes
    new_class_settings: dict[str, str]

    def pack(self) -> str:
        packed = signing.dumps(msgspec.to_builtins(self), salt=__name__, compress=True)
        if len(packed) > MAX_BYTES:
            raise RosterError(
                gettext("This list holds too much besides names. Delete some columns first.")
            )
        return packed

    @classmethod
    def unpack(cls, packed: str) -> "Upload":
        try:
            plain = signing.loads(packed, salt=__name__, max_age=_PREVIEW_LASTS)
        except signing.BadSignature:
            message = gettext("That preview is too old. Paste or upload the list again.")
            raise RosterError(message) from None
        return msgspec.convert(plain, cls)


def _names_field() -> forms.CharField:
    return forms.CharField(
        label=_("Students’ names"),
        help_text=_("One on each line, or paste columns from a spreadsheet."),
        required=False,
        # A tab at the start of a paste is an empty cell.
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocomplete": "off"}),
    )


class NewClassForm(ClassForm):
    names = _names_field()

    # Left empty when the teacher must look the list over before anyone is added.
    roster: Roster | None = None

    def clean_names(self) -> str:
        names: str = self.cleaned_data["names"]
        try:
            roster = find_students(read_text(names)) if names.strip() else None
        except ColumnsUnclear:
            return names
        except RosterError as error:
            raise ValidationError(str(error)) from None
        # Only a list that was read exactly as typed, a child to a line, needs no preview.
        lines = [line for line in map(tidy, names.splitlines()) if line]
        if roster and [student.name for student in roster.students] == lines:
            self.roster = roster
        return names if roster else ""


class ListForm(forms.Form):
    names = _names_field()
    file = forms.FileField(
        label=_("Or upload a class list"),
        help_text=_(
            "CSV, TSV, text, xlsx, xls, ods or a OneRoster zip, up to 5 MB and 5,000 rows."
        ),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods,.zip"}),
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["names"].strip()) == bool(
            self.cleaned_data["file"]
        ):
            raise ValidationError(_("Either paste names or choose a file."))

    def upload(self) -> Upload:
        """Raises `RosterError`."""
        settings = {k: v for k, v in self.cleaned_data.items() if k not in ("names", "file")}
        if not self.cleaned_data["file"]:
            return Upload(read_text(self.cleaned_data["names"]), settings)
        data = self.cleaned_data["file"].read()
        sheet = read_file(data)
        return Upload(sheet if sheet.encoding in ("", "utf-8") else data, settings)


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


class ReadingForm(forms.Form):
    """Which encoding, which section, which column holds what, and what a status means."""

    encoding = forms.ChoiceField(
        label=_("If letters look wrong, the list is in"), choices=ENCODINGS, required=False
    )
    section = forms.CharField(required=False, widget=forms.HiddenInput)
    # Until the teacher chooses columns they are guessed afresh, since worksheets may differ.
    own_columns = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, upload: Upload) -> None:
        super().__init__(data.copy())
        for role in Role:
            self.fields[_field_for(role)] = forms.IntegerField(
                label=role.label, required=False, widget=forms.Select
            )
        self.is_valid()  # A value that no page offered is left out.
        chosen, content = self.cleaned_data, upload.content
        self.has_encoding = isinstance(content, bytes)
        sheet = (
            read_file(content, chosen.get("encoding")) if isinstance(content, bytes) else content
        )
        self.gone: list[str] = data.getlist("gone")
        self.roster, self.unclear = None, ""
        columns = self._own_columns()
        try:
            self.roster = find_students(sheet, columns, chosen.get("section"), gone=self.gone)
            self._show(sheet, self.roster.headers, self.roster.columns)
        except ColumnsUnclear as unclear:
            self.unclear = str(unclear)
            self._show(sheet, unclear.headers, columns or unclear.columns)

    def column_fields(self) -> list[forms.BoundField]:
        return [self[_field_for(role)] for role in Role]

    def _own_columns(self) -> dict[Role, int] | None:
        if not self.cleaned_data.get("own_columns"):
            return None
        chosen = {role: self.cleaned_data.get(_field_for(role)) for role in Role}
        return {role: index for role, index in chosen.items() if index is not None}

    def _show(self, sheet: Sheet, headers: Sequence[Column], columns: Mapping[Role, int]) -> None:
        """Have the fields show what was used, guesses included."""
        choices = [("", "—"), *((header.index, _describe(header)) for header in headers)]
        shown: Any = self.data
        shown["encoding"] = sheet.encoding
        for role in Role:
            self.fields[_field_for(role)].widget.choices = choices
            shown[_field_for(role)] = columns.get(role, "")


def _field_for(role: Role) -> str:
    return f"column_{role.value}"


def _describe(column: Column) -> str:
    return (
        f"{column.heading} ({'; '.join(column.samples[:2])})" if column.samples else column.heading
    )


class MergeForm(forms.Form):
    other = IdChoiceField(
        Student.objects.none(), label=_("The same child’s other record"), empty_label="—"
    )

    def __init__(self, data: Any, teacher: Teacher, student: Student) -> None:
        super().__init__(data)
        others = Student.objects.filter(school_class__teachers=teacher).exclude(pk=student.pk)
        field: Any = self.fields["other"]
        field.queryset = others.select_related("school_class")
        field.label_from_instance = lambda other: f"{other} ({other.school_class})"
