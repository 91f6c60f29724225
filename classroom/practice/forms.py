from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS

from classroom.common.forms import EditForm

from .models import Break, PracticePlan


class PlanForm(EditForm):
    school_days = forms.TypedMultipleChoiceField(
        choices=WEEKDAYS,
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Practice on other days is welcome, and makes up for days missed.",
    )

    class Meta:
        model = PracticePlan
        fields = ["minutes", "days_a_week", "school_days", "read_aloud", "is_on"]
        help_texts = {
            "minutes": "From 3 to 30. Only real work counts, and children see no clock.",
            "days_a_week": "A higher goal begins next week. Past weeks keep theirs.",
            "read_aloud": "For children who do not read yet. It uses the device’s own voice.",
            "is_on": "Turned off, it leaves Home. Every child keeps their place.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance._state.adding:
            del self.fields["is_on"]

    def clean_school_days(self) -> list[int]:
        days: list[int] = self.cleaned_data["school_days"] or self.instance.school_days
        if len(set(days)) < self.cleaned_data.get("days_a_week", 0):
            raise forms.ValidationError("Check at least as many days as the goal asks for.")
        return sorted(set(days))


class BreakForm(EditForm):
    class Meta:
        model = Break
        fields = ["first_day", "last_day"]
        widgets = {name: forms.DateInput({"type": "date"}, "%Y-%m-%d") for name in fields}
