from datetime import datetime
from typing import Any, cast

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.common.forms import EditForm
from classroom.common.ids import IdMultipleChoiceField
from classroom.people.models import Group, Student
from games.engine.registry import GAMES
from games.engine.rival import MATCHED
from games.tables.models.session import strengths_for
from games.tables.options import complete_options

from ..models import Assignment
from ..models.assignment import new_shuffle_seed
from ..presets import matching_preset
from ..standings import keep_finished
from .moments import MomentField
from .option_fields import option_fields

_SKILL_FIELDS = ("step", "focus")


class AssignmentForm(EditForm):
    """Give it an instance that has its class and game, neither of which can change."""

    games_required = forms.IntegerField(
        label=_("Games required"),
        help_text=_("The best games count."),
        min_value=1,
        max_value=Assignment.MOST_GAMES,
    )
    even_if_done = forms.BooleanField(
        label=_("Children who are done must play any extra games too"),
        help_text=_("Otherwise they stay done, and keep their grades."),
        required=False,
    )
    opens_at = MomentField(label=_("Opens"), help_text=_("Empty opens it now."), required=False)
    due_at = MomentField(label=_("Due"), help_text=_("Later work is marked late."), required=False)
    whole_class = forms.TypedChoiceField(
        label=_("Assign to"),
        choices=[(True, _("The whole class")), (False, _("Groups or chosen students"))],
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
    )
    groups = IdMultipleChoiceField(
        Group.objects.none(),
        label=_("Groups"),
        help_text=_("Adds the children who are in the group today."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    students = IdMultipleChoiceField(
        Student.objects.none(),
        label=_("Students"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    same_shuffles = forms.BooleanField(
        label=_("Same shuffles for everyone"),
        help_text=_(
            "Against the computer, every child’s first game has the same cards, and so on. "
            "A child can then copy a neighbor’s answers, so leave this off for graded work."
        ),
        required=False,
    )

    class Meta:
        model = Assignment
        fields = [
            "title",
            "opens_at",
            "due_at",
            "games_required",
            "opponents",
            "computer_strength",
            "seats",
            "whole_class",
            "students",
        ]
        widgets = {"opponents": forms.RadioSelect, "computer_strength": forms.RadioSelect}
        help_texts = {"title": _("Children see this. Empty uses the game and its preset.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assignment = self.instance
        self.fields["title"].required = False
        if not (assignment.pk and assignment.has_been_played):
            del self.fields["even_if_done"]
        self._default_title = assignment.default_title
        for name in ("groups", "students"):
            field = cast(forms.ModelMultipleChoiceField, self.fields[name])
            field.queryset = getattr(assignment.school_class, name).all()

        strength = cast(forms.ChoiceField, self.fields["computer_strength"])
        strength.choices = list(strengths_for(assignment.game).items())
        if MATCHED in strengths_for(assignment.game):
            strength.help_text = gettext("“Just right” plays about as well as each child does.")

        counts = GAMES[assignment.game].seat_counts
        self.fields["seats"] = forms.IntegerField(
            label=gettext("Players at a table"),
            help_text=gettext("Two or three give each child the most turns."),
            min_value=counts[0],
            max_value=counts[-1],
            disabled=len(counts) == 1,
        )
        self._options = option_fields(assignment.game, assignment.options.get("skill", ""))
        self.fields.update(self._options)
        self.initial.update(complete_options(assignment.game, assignment.options))
        self.initial["same_shuffles"] = bool(assignment.shuffle_seed)

    @property
    def skill_fields(self) -> list[forms.BoundField]:
        """Those that decide a skill's deals."""
        return [self[name] for name in _SKILL_FIELDS if name in self._options]

    @property
    def more_fields(self) -> list[forms.BoundField]:
        """The fields that most teachers never need."""
        names = ["title", *self._options, "seats", "same_shuffles"]
        names = [name for name in names if name not in _SKILL_FIELDS]
        return [self[name] for name in names if not self.fields[name].disabled]

    @property
    def more_has_errors(self) -> bool:
        return any(field.errors for field in self.more_fields)

    def clean_opens_at(self) -> datetime:
        opens_at: datetime | None = self.cleaned_data["opens_at"]
        return opens_at or min(self.instance.opens_at, timezone.now())

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        if data.get("due_at") and data.get("opens_at") and data["due_at"] <= data["opens_at"]:
            self.add_error("due_at", gettext("The due date must come after the opening date."))
        if data.get("whole_class"):
            data["students"] = []
        elif {"whole_class", "groups", "students"} <= data.keys():
            in_groups = self.instance.school_class.students.filter(groups__in=data["groups"])
            data["students"] = list({*data["students"], *in_groups})
            if not data["students"] and not self._has_lost_its_students():
                self.add_error("students", gettext("Choose at least one student."))
        return data

    def _has_lost_its_students(self) -> bool:
        """All who were chosen have been moved or deleted, which is no reason to refuse an edit."""
        assignment = self.instance
        if not assignment.pk or assignment.whole_class:
            return False
        return not assignment.students.filter(school_class=assignment.school_class).exists()

    def save(self, commit: bool = True) -> Assignment:
        assignment: Assignment = self.instance
        if self.cleaned_data.get("even_if_done"):
            assignment.adjustments.update(games_required=None)
        elif assignment.pk and assignment.games_required > self.initial["games_required"]:
            keep_finished(Assignment.objects.get(pk=assignment.pk))
        chosen = {name: self.cleaned_data[name] for name in self._options}
        assignment.options = complete_options(assignment.game, assignment.options | chosen)
        preset = matching_preset(assignment.game, assignment.options)
        assignment.preset = preset.key if preset else ""
        if not assignment.title or (assignment.pk and assignment.title == self._default_title):
            assignment.title = assignment.default_title
        if not self.cleaned_data["same_shuffles"]:
            assignment.shuffle_seed = ""
        elif not assignment.shuffle_seed:
            assignment.shuffle_seed = new_shuffle_seed()
        super().save(commit)
        return assignment
