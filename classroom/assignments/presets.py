"""Ready-made assignments. Each game's presets form a ladder, easiest first.

Assignments store a preset's key, so a key never changes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.registry import GAMES
from games.engine.skills import SKILLS, STEPS
from games.tables.options import complete_options

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

STANDARDS = {
    "1.OA.C.6": _("Add and subtract within 20"),
    "2.OA.B.2": _("Know sums and differences within 20 fluently"),
    "2.NBT.B.5": _("Add and subtract within 100"),
    "3.OA.C.7": _("Multiply and divide within 100"),
    "4.NBT.B.5": _("Multiply larger whole numbers"),
    "4.NBT.B.6": _("Divide larger whole numbers"),
    "4.NF.B.3": _("Add and subtract fractions with like denominators"),
    "5.OA.A.1": _("Write and evaluate expressions with parentheses"),
    "5.NF.B.3": _("Understand a fraction as a division"),
    "5.NBT.B.7": _("Calculate with decimals to hundredths"),
    "5.NF.A.1": _("Add and subtract fractions with unlike denominators"),
    "5.NF.B.4": _("Multiply by a fraction"),
    "6.NS.A.1": _("Divide fractions by fractions"),
    "7.NS.A.1": _("Add and subtract signed numbers"),
    "7.NS.A.2": _("Multiply and divide signed numbers"),
}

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
    def described_standards(self) -> list[tuple[str, "StrOrPromise"]]:
        return [(code, STANDARDS[code]) for code in self.standards]

    @property
    def in_other_games(self) -> list["Preset"]:
        """The presets of the same skill."""
        return [
            preset
            for preset in _ALL
            if self.skill and preset.skill == self.skill and preset != self
        ]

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


def _skill_ladder(game: str, minutes: int) -> list[Preset]:
    return [
        Preset(
            key=f"{game}-{skill.key}",
            game=game,
            name=_(skill.name),
            symbols=skill.example,
            practices=_(skill.promise),
            grades=str(skill.grade),
            minutes=minutes,
            standards=skill.standards,
            options={"skill": skill.key},
        )
        for skill in SKILLS.values()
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
    *_skill_ladder("quad", minutes=6),
    *_skill_ladder("beat-the-dealer", minutes=10),
]

PRESETS = {preset.key: preset for preset in _ALL}
# Where a skill is picked first, this is its game. It alone lets each seat have its own.
SKILL_GAME = "quad"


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
