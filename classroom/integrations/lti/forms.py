from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.people.forms.stale import EditForm
from classroom.people.models import Class, Student, Teacher

from .addresses import is_address
from .claims import Member
from .models import Platform
from .products import ENDPOINTS, usual_endpoints
from .roster import Row


class PlatformForm(EditForm):
    class Meta:
        model = Platform
        fields = ["name", "address", "client_id", "deployment_ids", *ENDPOINTS]
        widgets = {"deployment_ids": forms.Textarea({"rows": 2})}
        help_texts = {
            "name": _("What teachers call it."),
            "address": _("Where teachers open it, such as https://lms.school.example."),
            "deployment_ids": _("One on each line. A launch from any other is refused."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.knows_endpoints = self.instance.kind != Platform.Kind.OTHER
        for name in ENDPOINTS:
            self.fields[name].required = not self.knows_endpoints

    def basics(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ENDPOINTS]

    def endpoints(self) -> list[forms.BoundField]:
        return [self[name] for name in ENDPOINTS]

    def clean_deployment_ids(self) -> str:
        return "\n".join(self.cleaned_data["deployment_ids"].replace(",", " ").split())

    def clean(self) -> None:
        super().clean()
        if is_address(address := self.cleaned_data.get("address", "")):
            for name, usual in usual_endpoints(self.instance.kind, address).items():
                if self.cleaned_data.get(name) == "":
                    self.cleaned_data[name] = usual


class LinkForm(forms.Form):
    school_class = forms.ModelChoiceField(
        Class.objects.none(),
        label=_("Which class is it?"),
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("That class is no longer free to link.")},
    )

    def __init__(self, teacher: Teacher, *args: Any) -> None:
        super().__init__(*args)
        self.classes = Class.objects.current().filter(teachers=teacher, lti_course=None)
        self.fields["school_class"].queryset = self.classes  # type: ignore[attr-defined]


class RosterForm(forms.Form):
    """For each learner: a child of the class, a new child, or no change."""

    # They differ so that an old page adds no twin for a child who has come in since.
    _NEW, _SOMEBODY_ELSE = "new", "else"

    def __init__(self, school_class: Class, rows: Sequence[Row], *args: Any) -> None:
        super().__init__(*args)
        self._students = {str(each.pk): each for each in school_class.students.all()}
        self._rows = {_field_name(row.member): row for row in rows if row.member.child.given_name}
        self.nameless = len(rows) - len(self._rows)
        matched = {row.student for row in rows}
        self.unlisted = [each for each in self._students.values() if each not in matched]
        classmates = [(pk, str(each)) for pk, each in self._students.items()]
        for name, row in self._rows.items():
            new = self._SOMEBODY_ELSE if row.is_settled else self._NEW
            choices = [(new, _("A new student")), *classmates]
            initial = str(row.student.pk) if row.student else new
            if row.student and initial not in self._students:
                # Only their own teachers may part a child in a current class from their account.
                initial, stays = "", ("", _("In another class: leave there"))
                is_fixed = row.is_settled and not row.student.school_class.archived_at
                choices = [stays] if is_fixed else [stays, *choices]
            field = forms.ChoiceField(
                label=row.member.child.name, choices=choices, initial=initial, required=False
            )
            if row.is_settled and self.data.get(name) == self._NEW:
                field.disabled = True
            self.fields[name] = field

    def rows(self) -> Iterator[tuple[Row, forms.BoundField]]:
        return ((row, self[name]) for name, row in self._rows.items())

    def clean(self) -> None:
        chosen = Counter(self.cleaned_data.values())
        for name, pk in list(self.cleaned_data.items()):
            if pk in self._students and chosen[pk] > 1:
                self.add_error(name, _("This student is chosen twice."))

    def choices(self) -> list[tuple[Member, Student | None]]:
        return [
            (self._rows[name].member, self._students.get(choice))
            for name, choice in self.cleaned_data.items()
            if choice
        ]


def _field_name(member: Member) -> str:
    return "is-" + sha256(member.subject.encode()).hexdigest()[:16]
