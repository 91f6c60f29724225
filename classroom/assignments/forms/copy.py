from datetime import UTC, datetime
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.people.models import Class, Teacher

from ..models import Assignment
from ..models.assignment import new_shuffle_seed


class CopyForm(forms.Form):
    classes = forms.ModelMultipleChoiceField(
        Class.objects.none(),
        label=_("Copy to"),
        help_text=_(
            "Each copy goes to the whole class, with the same times on that class’s clock."
        ),
        error_messages={"required": _("Choose at least one class.")},
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, assignment: Assignment, teacher: Teacher) -> None:
        super().__init__(*args)
        self.assignment = assignment
        self.choices = teacher.classes.current().exclude(pk=assignment.school_class_id)
        cast(forms.ModelMultipleChoiceField, self.fields["classes"]).queryset = self.choices

    def clean_classes(self) -> list[Class]:
        classes = list(self.cleaned_data["classes"])
        self._copies = [self._copy_for(school_class) for school_class in classes]
        return classes

    def save(self) -> list[Assignment]:
        """A copy stays unsaved where its class has the assignment already."""
        Assignment.objects.bulk_create([copy for copy in self._copies if not copy.twin()])
        return self._copies

    def _copy_for(self, school_class: Class) -> Assignment:
        original = self.assignment
        return Assignment(
            school_class=school_class,
            opens_at=self._same_clock_time(original.opens_at, school_class),
            due_at=original.due_at and self._same_clock_time(original.due_at, school_class),
            # New shuffles, so that a child who changes class never meets the same one again.
            shuffle_seed=original.shuffle_seed and new_shuffle_seed(),
            **{name: getattr(original, name) for name in Assignment.TERMS},
        )

    def _same_clock_time(self, moment: datetime, school_class: Class) -> datetime:
        zone = school_class.zone
        here = moment.astimezone(self.assignment.school_class.zone)
        there = here.replace(tzinfo=zone)
        if there.astimezone(UTC).astimezone(zone).time() != there.time():
            raise forms.ValidationError(
                gettext("In %(name)s the clocks skip one of these times. Change it first."),
                params={"name": school_class.name},
            )
        return there
