"""Ready-made assignments. Each game's presets form a ladder, easiest first.

Assignments store a preset's key, so a key never changes.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.learning.standards import STANDARDS
from games.engine.registry import GAMES
from games.engine.skills import BUILDING_SKILLS, SKILLS, STEPS, Skill
from games.tables.options import complete_options

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

STEP_NAMES = dict(zip(STEPS, (_("Easy"), _("Medium"), _("Hard")), strict=True))


@dataclass(frozen=True, kw_only=True)
class Preset:
    key: str
    game: str
    name: "StrOrPromise"
    # Stands for it where a child picks one.
    symbols: str
    practices: "StrOrPromise"
    grades: str
    # For one game against the computer: a rough guess, not timed with children.
    minutes: int
    standards: tuple[str, ...]
    # Only those that differ from the game's defaults.
    options: Mapping[str, object]
    on_ladder: bool = True

    @property
    def skill(self) -> str:
        """The key of the skill that it deals for, or "" for a printed game."""
        return str(self.options.get("skill", ""))

    @property
    def title(self) -> str:
        return f"{gettext(GAMES[self.game].title)}: {self.name}"

    @property
    def described_standards(self) -> list[tuple[str, str]]:
        return [(code, STANDARDS[code]) for code in self.standards]

    @property
    def in_other_games(self) -> list["Preset"]:
        """The presets of the same skill."""
        return [
            preset
            for preset in _ALL
            if self.skill and preset.skill == self.skill and preset != self
        ]

    def is_found_by(self, words: str) -> bool:
        """By its name, grade, game or standards."""
        games = [gettext(GAMES[preset.game].title) for preset in (self, *self.in_other_games)]
        grades = f"grade {self.grades} {'kindergarten' * (self.grades == 'K')}"
        standards = chain.from_iterable(self.described_standards)
        text = " ".join(map(str, (self.name, self.symbols, grades, *games, *standards))).casefold()
        text = text.replace("times", "times tables")
        own = set(re.findall(r"\w+", text))
        return all(
            word in own
            if word.isdecimal()
            else re.sub("(ication|ition|ion|ing)?s?$", "", word) in text
            for word in words.casefold().split()
        )

    @property
    def harder(self) -> "Preset | None":
        return self._neighbor(+1)

    @property
    def easier(self) -> "Preset | None":
        return self._neighbor(-1)

    def _neighbor(self, step: int) -> "Preset | None":
        if not self.on_ladder:
            return None
        family = skill_presets(self.game) if self.skill else presets_for(self.game)
        ladder = [preset for preset in family if preset.on_ladder]
        return dict(enumerate(ladder)).get(ladder.index(self) + step)


def _calculation_ladder(game: str, minutes: int) -> list[Preset]:
    """The presets of a game in which cards are joined to make a target."""
    return [
        Preset(
            key=f"{game}-small-numbers",
            game=game,
            name=_("Small numbers"),
            symbols="3 + 4",
            practices=_("Adding and subtracting, without face cards."),
            grades="1–2",
            minutes=minutes,
            standards=("1.OA.C.6", "2.OA.B.2"),
            options={"face_cards": False},
        ),
        Preset(
            key=f"{game}-add-subtract",
            game=game,
            name=_("Add and subtract"),
            symbols="13 − 6",
            practices=_("Adding and subtracting, with face cards worth 11 to 13."),
            grades="2–3",
            minutes=minutes + 2,
            standards=("2.OA.B.2", "2.NBT.B.5"),
            options={},
        ),
        Preset(
            key=f"{game}-big-targets",
            game=game,
            name=_("Big targets"),
            symbols="17 + 9",
            practices=_("Two-digit adding and subtracting, toward the sum of two cards."),
            grades="2–3",
            minutes=minutes + 2,
            standards=("2.NBT.B.5",),
            options={"two_card_target": True},
        ),
        Preset(
            key=f"{game}-four-operations",
            game=game,
            name=_("Multiply and divide"),
            symbols="6 × 4",
            practices=_("All four operations, with two-card targets and no face cards."),
            grades="3–4",
            minutes=minutes + 4,
            standards=("2.OA.B.2", "2.NBT.B.5"),
            options={"arithmetic": "whole", "face_cards": False, "two_card_target": True},
        ),
        Preset(
            key=f"{game}-expressions",
            game=game,
            name=_("One expression"),
            symbols="2 × (5 + 1)",
            practices=_("Order of operations: each turn is typed as a single expression."),
            grades="5–6",
            minutes=minutes + 6,
            standards=("2.OA.B.2",),
            options={"arithmetic": "whole", "one_expression": True},
        ),
        Preset(
            key=f"{game}-fractions",
            game=game,
            name=_("Fractions"),
            symbols="7 ÷ 2",
            practices=_("All four operations, where a division may give a fraction."),
            grades="5–6",
            minutes=minutes + 6,
            standards=("2.OA.B.2",),
            options={"arithmetic": "fractions"},
        ),
    ]


def _skill_ladder(
    game: str,
    skills: Mapping[str, Skill],
    minutes: int,
    practices: "StrOrPromise" = "",
    **options: object,
) -> list[Preset]:
    return [
        Preset(
            key=f"{game}-{skill.key}",
            game=game,
            name=_(skill.name),
            symbols=skill.example,
            practices=practices or _(skill.promise),
            grades=str(skill.grade or "K"),
            minutes=minutes,
            standards=skill.standards,
            options={"skill": skill.key, **options},
        )
        for skill in skills.values()
    ]


# A shuffled deck seldom needs more than + and −, so a printed game claims no other facts.
_ALL = [
    Preset(
        key="thirty-eight-cooperative",
        game="thirty-eight",
        name=_("Team up"),
        symbols="9 − 4",
        practices=_("Differences within 10 and a running total, as partners."),
        grades="1–3",
        minutes=6,
        standards=("1.OA.C.6", "2.NBT.B.5"),
        options={"mode": "cooperative"},
    ),
    Preset(
        key="thirty-eight-competitive",
        game="thirty-eight",
        name=_("Over or Under"),
        symbols="27 + 8",
        practices=_("Differences and a running total, against an opponent."),
        grades="2–4",
        minutes=6,
        standards=("1.OA.C.6", "2.NBT.B.5"),
        options={},
    ),
    # It asks for no arithmetic, so its score says nothing about what a child needs.
    Preset(
        key="thirty-eight-quick",
        game="thirty-eight",
        name=_("Quick game"),
        symbols="< 38 <",
        practices=_("Strategy only. The site keeps score, and finishing earns 100."),
        grades="3–7",
        minutes=2,
        standards=(),
        options={"mode": "cooperative", "site_scores": True},
        on_ladder=False,
    ),
    *_calculation_ladder("quad", minutes=6),
    *_calculation_ladder("beat-the-dealer", minutes=8),
    *_skill_ladder("war", SKILLS, 2, _("Pick one of three problems. The higher answer wins.")),
    *_skill_ladder("salute", SKILLS, 2, _("Name the hidden card, from the other and the result.")),
    *_skill_ladder("quad", BUILDING_SKILLS, 4),
    # An odd number of rounds, so that games are not tied.
    *_skill_ladder("beat-the-dealer", BUILDING_SKILLS, 9, rounds=7),
]

PRESETS = {preset.key: preset for preset in _ALL}
# Where a skill is picked first, this is its game.
SKILL_GAME = "war"


def presets_for(game: str) -> list[Preset]:
    """Those of the printed game."""
    return [preset for preset in _ALL if preset.game == game and not preset.skill]


def skill_presets(game: str) -> list[Preset]:
    return [preset for preset in _ALL if preset.game == game and preset.skill]


def matching_preset(game: str, options: Mapping[str, object]) -> Preset | None:
    """The preset that has these options. Those that no preset sets, like hints, may vary."""
    if skill := options.get("skill"):
        return PRESETS.get(f"{game}-{skill}")
    presets = presets_for(game)
    deciding = {name for preset in presets for name in preset.options}

    def decided(options: Mapping[str, object]) -> dict[str, object]:
        complete = complete_options(game, dict(options))
        return {name: complete[name] for name in deciding}

    return next((preset for preset in presets if decided(preset.options) == decided(options)), None)
