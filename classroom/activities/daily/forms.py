from fractions import Fraction
from typing import Any

from django import forms

from classroom.people.forms.stale import EditForm
from classroom.practice.models import PracticePlan, Question
from games.engine.arithmetic import Value, exact
from games.engine.refusals import Refusal
from games.engine.typed import read_answer
from games.tables import wording


class PlanForm(EditForm):
    class Meta:
        model = PracticePlan
        fields = ["grade", "minutes", "days_a_week", "read_aloud", "is_on"]
        help_texts = {
            "grade": "Placement starts here, and then finds each child’s own skill.",
            "minutes": "From 3 to 30. Only real work counts, and children see no clock.",
            "read_aloud": "For children who do not read yet. It uses the device’s own voice.",
            "is_on": "Turned off, it leaves Home. Every child keeps their place.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance._state.adding:
            del self.fields["is_on"]


class AnswerForm(forms.Form):
    answer = forms.CharField(required=False)

    def __init__(self, *args: Any, question: Question, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.question = question

    def clean_answer(self) -> Value | None:
        if "skip" in self.data:
            return None
        try:
            return exact(
                read_answer(self.cleaned_data["answer"], Fraction(self.question.expected or 0))
            )
        except Refusal as refusal:
            raise forms.ValidationError(wording.refusal(refusal)) from None
