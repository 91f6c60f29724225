from datetime import UTC, datetime
from typing import Any, cast

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.common.ids import IdMultipleChoiceField
from classroom.people.models import Class, Teacher
from games.tables.locks import lock_rows

from ..models import Assignment
from ..models.assignment import new_shuffle_seed
from .moments import MomentField


class CopyForm(forms.Form):
    classes = IdMultipleChoiceField(
        Class.objects.none(),
        label=_("Copy to"),
        help_text=_("Each copy goes to the whole class, with these times on that class’s clock."),
        error_messages={"required": _("Choose at least one class.")},
        widget=forms.CheckboxSelectMultiple,
    )
    opens_at = MomentField(label=_("Opens"), help_text=_("Empty opens it now."), required=False)
    due_at = MomentField(label=_("Due"), help_text=_("Later work is marked late."), required=False)

    def __init__(self, *args: Any, assignment: Assignment, teacher: Teacher) -> None:
        super().__init__(*args)
        self.assignment = assignment
        self.choices = teacher.classes.current().exclude(pk=assignment.school_class_id)
        cast(forms.ModelMultipleChoiceField, self.fields["classes"]).queryset = self.choices
        self.initial["opens_at"] = assignment.opens_at if assignment.is_scheduled else None
        self.initial["due_at"] = assignment.due_at
        if assignment.due_at and assignment.due_at <= timezone.now():
            self.initial["due_at"] = Assignment.usual_due_at(assignment.school_class)

    def clean(self) -> None:
        if not self.errors:
            self._copies = [self._copy_for(chosen) for chosen in self.cleaned_data["classes"]]

    def save(self) -> list[Assignment]:
        """A copy stays unsaved where its class has the assignment already."""
        lock_rows(self.cleaned_data["classes"])
        for copy in self._copies:
            if not self.assignment.copy_in(copy.school_class, copy.due_at):
                copy.save()
        return self._copies

    def _copy_for(self, school_class: Class) -> Assignment:
        original, now = self.assignment, timezone.now()
        opens_at = _same_clock_time(self.cleaned_data["opens_at"], school_class) or now
        due_at = _same_clock_time(self.cleaned_data["due_at"], school_class)
        if due_at and due_at <= max(opens_at, now):
            late = gettext("It would be overdue as soon as it opened. Choose a later time.")
            raise forms.ValidationError({"due_at": late})
        return Assignment(
            school_class=school_class,
            copied_from_id=original.copied_from_id or original.pk,
            opens_at=opens_at,
            due_at=due_at,
            # New shuffles, so that a child who changes class never meets the same one again.
            shuffle_seed=original.shuffle_seed and new_shuffle_seed(),
            **{name: getattr(original, name) for name in Assignment.TERMS},
        )


def _same_clock_time(moment: datetime | None, school_class: Class) -> datetime | None:
    if moment is None:
        return None
    zone = school_class.zone
    there = moment.replace(tzinfo=zone)
    if there.astimezone(UTC).astimezone(zone).time() != there.time():
        raise forms.ValidationError(
            gettext("In %(name)s the clocks skip one of these times. Pick another."),
            params={"name": school_class.name},
        )
    return there
