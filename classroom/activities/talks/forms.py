"""The three ways to choose a talk's deal."""

import re
import secrets
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.common.ids import IdChoiceField
from classroom.people.models import Class
from games.engine import skills
from games.engine.arithmetic import Arithmetic, Value, exact
from games.engine.cards import RANKS
from games.engine.difficulty import Difficulty, puzzles
from games.engine.registry import ONE_DEAL_GAMES
from games.engine.skills import BUILDING_SKILLS
from games.engine.storage import from_data
from games.tables.models.session import game_choices

from .deals import Deal, deal_of, hard_turns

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

_VALUE = re.compile(r"-?(\d{1,4}(/[1-9]\d{0,2})?|\d{0,4}\.\d{1,3})", re.ASCII)
_CARD_VALUES = {
    name: value for value, rank in enumerate(RANKS, start=1) for name in (rank, str(value))
}


def _talk_games() -> list[tuple[str, str]]:
    return [(key, title) for key, title in game_choices() if key in ONE_DEAL_GAMES]


def math_name(deal: Deal) -> str:
    return (
        gettext(BUILDING_SKILLS[deal.skill].name)
        if deal.skill
        else str(ARITHMETIC[deal.arithmetic])
    )


def last_skill(school_class: Class) -> str:
    """The skill that the class was assigned last, if it can be dealt for a talk."""
    assignment = school_class.assignments.filter(options__has_key="skill").last()
    skill = str(assignment.options["skill"]) if assignment else ""
    return skill if skill in BUILDING_SKILLS else ""


def _math_choices() -> dict[Any, dict[str, Any]]:
    names = {key: gettext(skill.name) for key, skill in BUILDING_SKILLS.items()}
    return {gettext("With the printed deck"): ARITHMETIC, gettext("Skills"): names}


def _read_value(word: str) -> Value:
    plain = word.replace("−", "-")
    if not _VALUE.fullmatch(plain):
        raise ValidationError(
            gettext("“%(word)s” cannot go on a card. Write it like 47, 3/4, 0.25 or -2."),
            params={"word": word},
        )
    return exact(plain)


class _GameForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=_talk_games)
    # A skill's key, or the arithmetic to use with the printed deck.
    arithmetic = forms.TypedChoiceField(
        label=_("Skill or arithmetic"),
        choices=_math_choices,
        coerce=lambda key: (
            BUILDING_SKILLS[key].arithmetic if key in BUILDING_SKILLS else Arithmetic(key)
        ),
    )

    @property
    def skill(self) -> str:
        chosen = self.data.get("arithmetic")
        return str(chosen) if chosen in BUILDING_SKILLS else ""


class RandomDealForm(_GameForm):
    difficulty = forms.TypedChoiceField(
        label=_("Difficulty"), choices=DIFFICULTIES, coerce=Difficulty
    )

    def deals(self, count: int, seed: str) -> list[Deal]:
        """This many different deals. The same seed gives the same ones."""
        stream = self._stream(seed)
        found: dict[tuple[Value, ...], Deal] = {}
        while len(found) < count:
            deal = next(stream)
            found.setdefault(tuple(sorted(deal.cards)), deal)
        return list(found.values())

    def _stream(self, seed: str) -> Iterator[Deal]:
        game, arithmetic = self.cleaned_data["game"], self.cleaned_data["arithmetic"]
        difficulty = self.cleaned_data["difficulty"]
        if self.skill:
            step = skills.STEPS[list(Difficulty).index(difficulty)]
            for dealt in skills.puzzles(skills.Practice(self.skill, step), seed):
                yield Deal.in_skill(game, self.skill, dealt)
        else:
            for printed in puzzles(game, arithmetic, difficulty, seed):
                yield Deal(game, arithmetic, printed.cards, printed.target)

    def deal(self) -> Deal:
        return self.deals(1, secrets.token_hex())[0]


class TypedDealForm(_GameForm):
    cards = forms.CharField(
        label=_("Cards"),
        max_length=60,
        help_text=_("Two to five, such as 9 4 6 2 or A 5 Q. In a skill, also 47, 3/4, 0.25 or -2."),
    )
    target = forms.IntegerField(
        label=_("Target"), min_value=1, max_value=2 * len(RANKS), widget=forms.TextInput
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.skill:
            self.fields["target"] = forms.CharField(label=gettext("Target"), max_length=20)

    def clean_target(self) -> Value:
        target = self.cleaned_data["target"]
        return _read_value(target) if self.skill else int(target)

    def clean_cards(self) -> tuple[Value, ...]:
        words = re.findall(r"[^\s,;]+", self.cleaned_data["cards"])
        for word in words:
            if not self.skill and word.upper() not in _CARD_VALUES:
                raise ValidationError(
                    gettext("“%(word)s” is not a card. Use 1 to 13 or A, J, Q, K, with spaces."),
                    params={"word": word},
                )
        if not all(len(words) in game.hand_sizes for game in ONE_DEAL_GAMES.values()):
            raise ValidationError(gettext("A deal needs from two to five cards."))
        return tuple(_CARD_VALUES.get(word.upper()) or _read_value(word) for word in words)

    def clean(self) -> None:
        if self.errors:
            return
        deal = self.deal()
        game = ONE_DEAL_GAMES[deal.game]
        try:
            game.start_from(deal.cards, deal.target, from_data(deal.options, game.options_type))
        except ValueError as error:
            if self.skill:
                raise ValidationError(str(error)) from None
            raise ValidationError(
                gettext("One deck does not have enough of those cards for this deal and target.")
            ) from None
        if deal.best() is None:
            raise ValidationError(
                gettext("Those cards cannot make %(target)s with this arithmetic."),
                params={"target": deal.printed_target},
            )

    def deal(self) -> Deal:
        return Deal(**self.cleaned_data, skill=self.skill)


class HardTurnForm(forms.Form):
    def __init__(self, *args: Any, school_class: Class, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["turn"] = IdChoiceField(
            hard_turns(school_class),
            error_messages={"invalid_choice": _("That deal is no longer on offer. Pick another.")},
        )

    def deal(self) -> Deal:
        return deal_of(self.cleaned_data["turn"])
