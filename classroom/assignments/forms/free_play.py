from typing import Any, cast

from django import forms

from classroom.people.models import Student
from games.engine.game import Strength
from games.engine.registry import GAMES
from games.tables.models import GameSession, Seat
from games.tables.models.session import strengths_for

from .. import opening
from ..models import ClassGame
from ..presets import PRESETS, presets_for, skill_presets


class FreePlayForm(forms.Form):
    """`opponent` is the computer's strength, or a guest on the same device."""

    opponent = forms.ChoiceField()

    def __init__(self, *args: Any, game: str) -> None:
        super().__init__(*args)
        self.game = game
        opponents = (*strengths_for(game), Seat.Kind.GUEST)
        cast(forms.ChoiceField, self.fields["opponent"]).choices = [(key, key) for key in opponents]
        if presets := presets_for(game) + skill_presets(game):
            self.fields["preset"] = forms.ChoiceField(
                choices=[(preset.key, preset.name) for preset in presets]
            )

    def start(self, student: Student) -> GameSession:
        return opening.sit_down(student.user, self.plan(student))

    def plan(self, student: Student) -> opening.Plan:
        preset = PRESETS.get(self.cleaned_data.get("preset", ""))
        opponent = self.cleaned_data["opponent"]
        guest = opponent == Seat.Kind.GUEST
        seats = opening.seats_for(
            [student.user], GAMES[self.game].seat_counts[0], Strength.EASY if guest else opponent
        )
        if guest:
            seats[1].kind = Seat.Kind.GUEST
        options = dict(preset.options) if preset else {}
        return opening.Plan(student.school_class, ClassGame.Purpose.FREE, self.game, options, seats)
