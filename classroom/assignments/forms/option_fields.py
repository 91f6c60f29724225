"""Form fields for a game's options, made from its `options_type`.

An option with no wording here is labeled with its name, so a new game needs no form.
"""

from functools import partial

from django import forms
from django.forms.utils import pretty_name
from django.utils.translation import gettext, gettext_noop
from msgspec import inspect

from games.engine.options import PRINTED_OPTIONS, SKILL_OPTIONS
from games.engine.registry import GAMES
from games.engine.skills import SKILLS, Practice
from games.tables.options import check_practice, complete_options, takes_focus

from ..presets import STEP_NAMES

# Options' names, and the values of those that are a choice.
_LABELS = {
    "mode": gettext_noop("Mode"),
    "competitive": gettext_noop("Competitive"),
    "cooperative": gettext_noop("Cooperative"),
    "site_scores": gettext_noop("The site keeps score"),
    "arithmetic": gettext_noop("Arithmetic"),
    "add-subtract": gettext_noop("Add and subtract"),
    "whole": gettext_noop("Four operations"),
    "fractions": gettext_noop("Four operations, with fractions"),
    "face_cards": gettext_noop("Face cards"),
    "two_card_target": gettext_noop("Two-card target"),
    "hints": gettext_noop("Hints"),
    "one_expression": gettext_noop("One expression"),
    "joker_value": gettext_noop("Value of the jokers"),
    "rounds": gettext_noop("Rounds"),
    "turns": gettext_noop("Turns each"),
    "step": gettext_noop("Step"),
    "focus": gettext_noop("Focus facts"),
}
_HELP = {
    "site_scores": gettext_noop("Children do no arithmetic, and finishing earns 100."),
    "face_cards": gettext_noop("Jack is 11, Queen 12 and King 13."),
    "two_card_target": gettext_noop("The target is the sum of two cards."),
    "hints": gettext_noop(
        "A hint that shows a step lowers the credit for that turn. "
        "Without hints, a child who is stuck sees a way only once the turn is over."
    ),
    "one_expression": gettext_noop("Children type the whole calculation instead of taking steps."),
    "joker_value": gettext_noop("Leave empty to let the dealer choose."),
    "focus": gettext_noop("Tables, like “× 6, 7, 8”, or facts, like “7 × 8, 54 ÷ 9”."),
}


def option_fields(game: str, skill: str = "") -> dict[str, forms.Field]:
    """For the printed game, or else for this skill, which is not itself a field."""
    struct = inspect.type_info(GAMES[game].options_type)
    assert isinstance(struct, inspect.StructType)
    fields = {}
    for option in struct.fields:
        if option.name in _unused_options(game, skill):
            continue
        if option.name == "focus":
            field: forms.Field = focus_field(game, skill)
        elif option.name == "step":
            field = forms.TypedChoiceField(choices=STEP_NAMES, coerce=int, widget=forms.RadioSelect)
        else:
            field = _field(option.type)
        fields[option.name] = field
        field.label = _label(option.name)
        field.help_text = gettext(_HELP[option.name]) if option.name in _HELP else ""
    return fields


def focus_field(game: str, skill: str) -> forms.CharField:
    return forms.CharField(
        label=_label("focus"),
        help_text=gettext(_HELP["focus"]),
        required=False,
        max_length=600,
        validators=[partial(_validate_focus, game, skill)],
    )


def _unused_options(game: str, skill: str) -> tuple[str, ...]:
    if not skill:
        return SKILL_OPTIONS
    return ("skill", *PRINTED_OPTIONS, *(() if takes_focus(game, skill) else ("focus",)))


def _validate_focus(game: str, skill: str, text: str) -> None:
    try:
        check_practice(game, Practice(skill, focus=text))
    except ValueError as error:
        raise forms.ValidationError(str(error)) from None


def _field(kind: inspect.Type) -> forms.Field:
    match kind:
        case inspect.BoolType():
            return forms.BooleanField(required=False)
        case inspect.IntType():
            return forms.IntegerField(min_value=kind.ge, max_value=kind.le)
        case inspect.EnumType():
            choices = [(member.value, _label(member.value)) for member in kind.cls]
            return forms.ChoiceField(choices=choices, widget=forms.RadioSelect)
        case inspect.UnionType(types=(inspect.IntType() as number, inspect.NoneType())):
            return forms.IntegerField(min_value=number.ge, max_value=number.le, required=False)
    raise TypeError(f"An option must be a bool, an int, an optional int or an enum, not {kind}.")


def _label(name: str) -> str:
    return gettext(_LABELS[name]) if name in _LABELS else pretty_name(name)


def describe_options(game: str, options: dict[str, object]) -> list[str]:
    """The options that are in force, in a few words each."""
    words = []
    skill = str(options.get("skill", ""))
    for name, value in complete_options(game, options).items():
        if name == "skill":
            words.append(gettext(SKILLS[skill].name))
        elif name in _unused_options(game, skill) or value == "":
            continue
        elif name == "step":
            words.append(f"{_label(name)}: {STEP_NAMES[value]}")
        elif value is True:
            words.append(_label(name))
        elif isinstance(value, str) and name != "focus":
            words.append(_label(value))
        elif value is not None and value is not False:
            words.append(f"{_label(name)}: {value}")
    return words
