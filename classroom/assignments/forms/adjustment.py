from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm

from ..models import Adjustment
from .moments import MomentField
from .option_fields import focus_field


class AdjustmentForm(EditForm):
    due_at = MomentField(
        label=_("More time, until"),
        help_text=_("Until then they can play, even if the assignment is closed."),
        required=False,
    )
    score = forms.IntegerField(
        label=_("Override the score"),
        help_text=_("From 0 to 100. Empty uses the child’s games."),
        min_value=0,
        max_value=100,
        required=False,
    )

    class Meta:
        model = Adjustment
        fields = ["due_at", "excused", "score", "comment", "focus"]
        help_texts = {
            "excused": _("The assignment leaves the child’s list and gets no grade."),
            "comment": _("For teachers. The child does not see it."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assignment = self.instance.assignment
        if assignment.takes_own_facts:
            self.fields["focus"] = focus_field(assignment.game, assignment.options["skill"])
        else:
            del self.fields["focus"]
        if self.instance.student.school_class_id != self.instance.assignment.school_class_id:
            self.fields["due_at"].disabled = True
            self.fields["due_at"].help_text = gettext("They have left the class, and cannot play.")

    def clean_due_at(self) -> datetime | None:
        due_at: datetime | None = self.cleaned_data["due_at"]
        assignment = self.instance.assignment
        # The class's date may since have moved past one that was given earlier.
        if due_at is None or due_at == self.instance.due_at:
            return due_at
        if due_at <= assignment.opens_at:
            raise forms.ValidationError(gettext("The due date must come after the opening date."))
        if assignment.due_at and due_at <= assignment.due_at:
            raise forms.ValidationError(gettext("More time must end after the class’s due date."))
        return due_at

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        if data.get("score") is not None:
            if data.get("excused"):
                self.add_error("score", gettext("An excused child gets no score. Choose one."))
            elif data.get("comment") == "":
                self.add_error("comment", gettext("Say why you are overriding the score."))
        return data
