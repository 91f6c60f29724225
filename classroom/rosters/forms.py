"""Giving a list, and saying how to read it.

Between the steps the list travels in the teacher's own page, signed, so that nothing of it is
stored until the teacher confirms, and then only names and identifiers.
"""

from collections.abc import Sequence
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

from .reading.children import find_children
from .reading.document import MAX_BYTES, Document, RosterError
from .reading.files import ENCODINGS, read_file
from .reading.roster import Column, ColumnsUnclear, Field, Roster
from .reading.text import read_text

_PREVIEW_LASTS = timedelta(hours=4)
_COLUMN_INPUTS = {field: f"column_{field.value}" for field in Field}


class Upload(msgspec.Struct):
    # The file itself, if its encoding was a guess that the teacher may want to change.
    content: Document | bytes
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


class ListForm(forms.Form):
    names = forms.CharField(
        label=_("Students’ names"),
        help_text=_("One on each line, or paste columns from a spreadsheet."),
        required=False,
        # A tab at the start of a paste is an empty cell.
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autocomplete": "off"}),
    )
    file = forms.FileField(
        label=_("Or upload a class list"),
        help_text=_(
            "CSV, TSV, text, xlsx, xls, ods or a OneRoster zip, up to 5 MB and 5,000 rows."
        ),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods,.zip"}),
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and bool(data["names"].strip()) == bool(data["file"]):
            raise ValidationError(_("Either paste names or choose a file."))

    def upload(self) -> Upload:
        """Raises `RosterError`."""
        settings = dict(self.cleaned_data)
        names, file = settings.pop("names"), settings.pop("file")
        if not file:
            return Upload(read_text(names), settings)
        data = file.read()
        document = read_file(data)
        return Upload(document if document.encoding in ("", "utf-8") else data, settings)


class NewClassForm(ClassForm):
    names = ListForm.base_fields["names"]

    # Left empty when the teacher must look the list over before anyone is added.
    roster: Roster | None = None

    def clean_names(self) -> str:
        names: str = self.cleaned_data["names"]
        try:
            roster = find_children(read_text(names)) if names.strip() else None
        except ColumnsUnclear:
            return names
        except RosterError as error:
            raise ValidationError(str(error)) from None
        # Only a list that was read exactly as typed, a child to a line, needs no preview.
        lines = [line for line in map(tidy, names.splitlines()) if line]
        if roster and [child.name for child in roster.children] == lines:
            self.roster = roster
        return names if roster else ""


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
        for field, name in _COLUMN_INPUTS.items():
            self.fields[name] = forms.IntegerField(
                label=field.label, required=False, widget=forms.Select
            )
        self.is_valid()  # For `cleaned_data`, which then lacks any value that no page offered.
        chosen, document = self.cleaned_data, upload.content
        self.has_encoding = isinstance(document, bytes)
        if isinstance(document, bytes):
            document = read_file(document, chosen.get("encoding"))
        self.gone: list[str] = data.getlist("gone")
        self.roster, self.unclear = None, ""
        columns = self._own_columns()
        try:
            self.roster = find_children(document, columns, chosen.get("section"), self.gone)
            self._show(document, self.roster.all_columns, self.roster.columns)
        except ColumnsUnclear as unclear:
            self.unclear = str(unclear)
            self._show(document, unclear.all_columns, columns or unclear.columns)

    def column_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _COLUMN_INPUTS.values()]

    def _own_columns(self) -> dict[Field, int]:
        if not self.cleaned_data.get("own_columns"):
            return {}
        chosen = {field: self.cleaned_data.get(name) for field, name in _COLUMN_INPUTS.items()}
        return {field: index for field, index in chosen.items() if index is not None}

    def _show(self, document: Document, offered: Sequence[Column], used: dict[Field, int]) -> None:
        """Have the inputs show what was used, guesses included."""
        choices = [("", "—"), *((column.index, str(column)) for column in offered)]
        shown: Any = self.data
        shown["encoding"] = document.encoding
        for field, name in _COLUMN_INPUTS.items():
            self.fields[name].widget.choices = choices
            shown[name] = used.get(field, "")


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
