"""The three ways to choose a talk's deal."""

import re
import secrets
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.people.models import Class
from games.engine.arithmetic import Arithmetic
from games.engine.cards import RANKS
from games.engine.difficulty import Difficulty, puzzles
from games.engine.storage import from_data
from games.tables.models.session import game_choices

from .deals import TALK_GAMES, Deal, deal_of, hard_turns

ARITHMETIC = {
    Arithmetic.ADD_SUBTRACT.value: _("Add and subtract"),
    Arithmetic.WHOLE.value: _("Four operations"),
    Arithmetic.FRACTIONS.value: _("Four operations, with fractions"),
}
DIFFICULTIES = {
    Difficulty.EASY.value: _("Easy"),
    Difficulty.MEDIUM.value: _("Medium"),
    Difficulty.HARD.value: _("Hard"),
}

_CARD_VALUES = {
    name: value for value, rank in enumerate(RANKS, start=1) for name in (rank, str(value))
}


def _talk_games() -> list[tuple[str, str]]:
    return [(key, title) for key, title in game_choices() if key in TALK_GAMES]


class _GameForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=_talk_games)
    arithmetic = forms.TypedChoiceField(
        label=_("Arithmetic"), choices=ARITHMETIC, coerce=Arithmetic
    )


class RandomDealForm(_GameForm):
    difficulty = forms.TypedChoiceField(
        label=_("Difficulty"), choices=DIFFICULTIES, coerce=Difficulty
    )

    def deals(self, count: int, seed: str) -> list[Deal]:
        """So many different deals. The same seed gives the same ones."""
        game, arithmetic = self.cleaned_data["game"], self.cleaned_data["arithmetic"]
        stream = puzzles(game, arithmetic, self.cleaned_data["difficulty"], seed)
        found: dict[tuple[int, ...], Deal] = {}
        while len(found) < count:
            puzzle = next(stream)
            deal = Deal(game, arithmetic, puzzle.cards, puzzle.target)
            found.setdefault(tuple(sorted(deal.cards)), deal)
        return list(found.values())

    def deal(self) -> Deal:
        return self.deals(1, secrets.token_hex())[0]


class TypedDealForm(_GameForm):
    cards = forms.CharField(
        label=_("Cards"), max_length=60, help_text=_("Two to five, such as 9 4 6 2 or A 5 Q.")
    )
    target = forms.IntegerField(label=_("Target"), min_value=1, max_value=2 * len(RANKS))

    def clean_cards(self) -> tuple[int, ...]:
        words = re.findall(r"[^\s,;]+", self.cleaned_data["cards"])
        for word in words:
            if word.upper() not in _CARD_VALUES:
                raise ValidationError(
                    gettext("“%(word)s” is not a card. Use 1 to 13 or A, J, Q, K, with spaces."),
                    params={"word": word},
                )
        if not all(len(words) in game.hand_sizes for game in TALK_GAMES.values()):
            raise ValidationError(gettext("A deal needs from two to five cards."))
        return tuple(_CARD_VALUES[word.upper()] for word in words)

    def clean(self) -> None:
        if self.errors:
            return
        deal = self.deal()
        game = TALK_GAMES[deal.game]
        try:
            game.start_from(deal.cards, deal.target, from_data(deal.options, game.options_type))
        except ValueError:
            raise ValidationError(
                gettext("One deck does not have enough of those cards for this deal and target.")
            ) from None
        if deal.best() is None:
            raise ValidationError(
                gettext("Those cards cannot make %(target)d with this arithmetic."),
                params={"target": deal.target},
            )

    def deal(self) -> Deal:
        return Deal(**self.cleaned_data)


class HardTurnForm(forms.Form):
    def __init__(self, *args: Any, school_class: Class, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["turn"] = forms.ModelChoiceField(
            hard_turns(school_class),
            error_messages={"invalid_choice": _("That deal is no longer on offer. Pick another.")},
        )

    def deal(self) -> Deal:
        return deal_of(self.cleaned_data["turn"])
