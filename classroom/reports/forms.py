from functools import partial
from typing import Any, cast

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import Assignment
from classroom.common.ids import IdMultipleChoiceField
from classroom.people.models import Class

from .exports.formats import ANSWER_FORMATS, GRADE_FORMATS, STANDARDS_FORMATS
from .gradebook import gradebook_columns, title_in


def missing_as_zero_field() -> forms.BooleanField:
    return forms.BooleanField(label=_("Count missing games as 0"), required=False)


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        choices=[(key, key) for key in (*GRADE_FORMATS, *ANSWER_FORMATS, *STANDARDS_FORMATS)],
        required=False,
        error_messages={"invalid_choice": _("There is no such kind of file.")},
    )
    assignment = IdMultipleChoiceField(
        Assignment.objects.none(),
        label=_("Assignments"),
        help_text=_("With none checked you get them all, with daily practice and free play."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    missing_as_zero = missing_as_zero_field()
    # For Canvas and Moodle: all in one file, although its blanks erase grades there.
    with_blanks = forms.BooleanField(required=False)

    def __init__(self, data: Any, school_class: Class) -> None:
        super().__init__(data)
        self.all_assignments = gradebook_columns(school_class)
        field = cast(forms.ModelMultipleChoiceField, self.fields["assignment"])
        shown = Q(pk__in=[assignment.pk for assignment in self.all_assignments])
        field.queryset = Assignment.objects.filter(Q(school_class=school_class) | shown)
        field.label_from_instance = partial(title_in, school_class)  # type: ignore[method-assign]
