from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.people.models import Student
from games.engine.thirty_eight.state import Mode
from games.engine.thirty_eight.strategies import VALUES
from games.tables.models.session import SIDES

from . import runs, strategies
from .models import Lab, Run


class PredictionForm(forms.Form):
    side = forms.ChoiceField(choices=SIDES)


class GameForm(forms.Form):
    mode = forms.TypedChoiceField(choices=[(mode, mode) for mode in Mode], coerce=Mode)
    computer = forms.BooleanField(required=False)


class RankingForm(forms.Form):
    """One tap on a card. It says whether to add or remove, so a double tap does no harm."""

    add = forms.IntegerField(required=False, min_value=VALUES[0], max_value=VALUES[-1])
    remove = forms.IntegerField(required=False, min_value=VALUES[0], max_value=VALUES[-1])
    clear = forms.BooleanField(required=False)

    def applied_to(self, ranking: list[int]) -> list[int]:
        tap = self.cleaned_data
        if tap["clear"]:
            return []
        if tap["add"] and tap["add"] not in ranking:
            return [*ranking, tap["add"]]
        return [value for value in ranking if value != tap["remove"]]


def _choice(message: Any, **options: Any) -> forms.TypedChoiceField:
    errors = {"required": message, "invalid_choice": message}
    return forms.TypedChoiceField(error_messages=errors, **options)


class RunForm(forms.Form):
    first = _choice(_("Pick a strategy for player 1."), label=_("Player 1"))
    second = _choice(_("Pick a strategy for player 2."), label=_("Player 2"))
    prediction = _choice(_("Make a guess first."), choices=SIDES)
    games = _choice(
        _("Pick how many games to run."), choices=[(size, size) for size in runs.SIZES], coerce=int
    )

    def __init__(self, data: Any = None, *, lab: Lab, student: Student | None = None) -> None:
        """Without a student, the run is a teacher's."""
        self.run = Run(lab=lab, student=student)
        self.earlier = list(lab.runs.filter(student=student))
        last = self.earlier[0] if self.earlier else Run(first="random", second="random")
        super().__init__(data, initial={"first": last.first, "second": last.second})
        self.strategies = list(strategies.NAMED.values())
        self.notebook = lab.notebook_of(student)
        if self.notebook.has_strategy:
            self.strategies.append(strategies.own(self.notebook.ranking))
        for seat in self.seats:
            assert isinstance(seat.field, forms.ChoiceField)
            seat.field.choices = [(strategy.key, strategy.name) for strategy in self.strategies]

    @property
    def seats(self) -> list[forms.BoundField]:
        return [self["first"], self["second"]]

    def save(self) -> None:
        run, chosen = self.run, self.cleaned_data
        run.first, run.second = chosen["first"], chosen["second"]
        run.prediction = chosen["prediction"]
        if strategies.OWN in (run.first, run.second):
            run.ranking = self.notebook.ranking
        runs.carry_out(run, chosen["games"])


class ProjectorForm(forms.ModelForm):
    """Each button sends one setting, and the others stay as they are."""

    class Meta:
        model = Lab
        fields = ["showing", "split", "only", "without_computer", "against_class"]

    def __init__(self, data: Any, *, instance: Lab) -> None:
        super().__init__(data, instance=instance)
        self.fields = {name: field for name, field in self.fields.items() if name in data}

    def clean_showing(self) -> int:
        showing: int = self.cleaned_data["showing"]
        if showing > self.instance.stage:
            raise forms.ValidationError(_("Reveal that stage first."))
        return showing
