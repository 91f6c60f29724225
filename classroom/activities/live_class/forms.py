from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .pairing import Method, Plan
from .roll import Roll
from .seating import Wishes

COMPUTER = 0
_DAYS_AHEAD = 60

METHODS = {
    Method.RANDOM.value: _("At random"),
    Method.SIMILAR.value: _("Similar scores"),
    Method.MIXED.value: _("Mixed scores"),
}


class _NumbersField(forms.Field):
    """Whole numbers, from several inputs of one name or with spaces between them."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int]:
        number = forms.IntegerField(min_value=0)
        return [number.clean(word) for word in " ".join(value or []).split()]


class SeatingForm(forms.Form):
    """The preview carries its whole plan in the form, so nothing is stored before the start."""

    method = forms.TypedChoiceField(choices=METHODS, coerce=Method)
    # The method that made the plan. Choosing another makes a new one.
    planned_by = forms.CharField(required=False)
    present = _NumbersField(required=False)
    # Those who had not signed in when the page was drawn. They are seated if they have since.
    awaited = _NumbersField(required=False)
    # The tables under way that are to be ended.
    ending = _NumbersField(required=False)
    # Who is in each seat, table after table.
    places = _NumbersField(required=False)
    # Two seats to swap, as positions in `places`: the one chosen before, and the one chosen now.
    picked = forms.IntegerField(required=False, min_value=0)
    pick = forms.IntegerField(required=False, min_value=0)
    shuffle = forms.BooleanField(required=False)
    start = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        places = data.get("places", [])
        children = [child for child in places if child != COMPUTER]
        picks = [data[name] for name in ("picked", "pick") if data.get(name) is not None]
        if len(set(children)) < len(children):
            raise forms.ValidationError(_("A student cannot have two seats."))
        if any(pick >= len(places) for pick in picks):
            raise forms.ValidationError(_("There is no such seat."))
        return data

    @property
    def first_pick(self) -> int | None:
        """The seat that now waits for another to swap with."""
        return self.cleaned_data["pick"] if self.cleaned_data["picked"] is None else None

    def wishes(self, roll: Roll, seats: int) -> Wishes:
        data = self.cleaned_data
        is_new = data["shuffle"] or data["method"] != data["planned_by"]
        return Wishes(
            present={*data["present"], *roll.expected.intersection(data["awaited"])},
            method=data["method"],
            plan=None if is_new else self._plan(seats),
            ending=data["ending"],
        )

    def _plan(self, seats: int) -> Plan:
        places = list(self.cleaned_data["places"])
        one, other = self.cleaned_data["picked"], self.cleaned_data["pick"]
        if one is not None and other is not None:
            places[one], places[other] = places[other], places[one]
        return [
            [child for child in places[first : first + seats] if child != COMPUTER]
            for first in range(0, len(places), seats)
        ]


def places_in(plan: Plan, seats: int) -> list[int]:
    """The plan as the form carries it, with a spare table to move children to."""
    tables = [*plan, []] if plan else []
    return [child for table in tables for child in table + [COMPUTER] * (seats - len(table))]


class SubstituteForm(forms.Form):
    day = forms.DateField(
        label=_("Day"),
        initial=timezone.localdate,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if not timedelta() <= day - timezone.localdate() <= timedelta(days=_DAYS_AHEAD):
            text = _("Choose today, or one of the next %(days)d days.")
            raise forms.ValidationError(text, params={"days": _DAYS_AHEAD})
        return day
