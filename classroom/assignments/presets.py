"""Ready-made assignments. Each game's levels form a ladder, easiest first.

Assignments store a preset's key, so a key never changes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.registry import GAMES
from games.tables.options import complete_options

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

STANDARDS = {
    "1.OA.C.6": _("Add and subtract within 20"),
    "2.OA.B.2": _("Know sums and differences within 20 fluently"),
    "2.NBT.B.5": _("Add and subtract within 100"),
    "3.OA.C.7": _("Multiply and divide within 100"),
    "5.OA.A.1": _("Write and evaluate expressions with parentheses"),
    "5.NF.B.3": _("Understand a fraction as a division"),
}


@dataclass(frozen=True, kw_only=True)
class Preset:
    key: str
    game: str
    level_name: "StrOrPromise"
    # Stands for the level where a child picks one.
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
    def title(self) -> str:
        return f"{gettext(GAMES[self.game].title)}: {self.level_name}"

    @property
    def described_standards(self) -> list[tuple[str, "StrOrPromise"]]:
        return [(code, STANDARDS[code]) for code in self.standards]

    @property
    def harder(self) -> "Preset | None":
        return self._neighbor(+1)

    @property
    def easier(self) -> "Preset | None":
        return self._neighbor(-1)

    def _neighbor(self, step: int) -> "Preset | None":
        if not self.on_ladder:
            return None
        ladder = [preset for preset in presets_for(self.game) if preset.on_ladder]
        return dict(enumerate(ladder)).get(ladder.index(self) + step)


def _calculation_ladder(game: str, minutes: int) -> list[Preset]:
    """The levels of a game in which cards are joined to make a target."""
    return [
        Preset(
            key=f"{game}-small-numbers",
            game=game,
            level_name=_("Small numbers"),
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
            level_name=_("Add and subtract"),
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
            level_name=_("Big targets"),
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
            level_name=_("Multiply and divide"),
            symbols="6 × 4",
            practices=_("All four operations, with two-card targets and no face cards."),
            grades="3–4",
            minutes=minutes + 4,
            standards=("3.OA.C.7",),
            options={"arithmetic": "whole", "face_cards": False, "two_card_target": True},
        ),
        Preset(
            key=f"{game}-expressions",
            game=game,
            level_name=_("One expression"),
            symbols="2 × (5 + 1)",
            practices=_("Order of operations: each turn is typed as a single expression."),
            grades="5–6",
            minutes=minutes + 6,
            standards=("5.OA.A.1", "3.OA.C.7"),
            options={"arithmetic": "whole", "one_expression": True},
        ),
        Preset(
            key=f"{game}-fractions",
            game=game,
            level_name=_("Fractions"),
            symbols="7 ÷ 2",
            practices=_("All four operations, where a division may give a fraction."),
            grades="5–6",
            minutes=minutes + 6,
            standards=("5.NF.B.3", "3.OA.C.7"),
            options={"arithmetic": "fractions"},
        ),
    ]


_ALL = [
    Preset(
        key="thirty-eight-cooperative",
        game="thirty-eight",
        level_name=_("Team up"),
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
        level_name=_("Over or Under"),
        symbols="27 + 8",
        practices=_("Differences and a running total, against an opponent."),
        grades="2–4",
        minutes=6,
        standards=("1.OA.C.6", "2.NBT.B.5"),
        options={},
    ),
    # It asks for no arithmetic, so its score says nothing about the level that a child needs.
    Preset(
        key="thirty-eight-quick",
        game="thirty-eight",
        level_name=_("Quick game"),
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
]

PRESETS = {preset.key: preset for preset in _ALL}


def presets_for(game: str) -> list[Preset]:
    return [preset for preset in _ALL if preset.game == game]


def matching_preset(game: str, options: Mapping[str, object]) -> Preset | None:
    """The preset at the level of these options. Those that no preset sets, like hints, may vary."""
    presets = presets_for(game)
    deciding = {name for preset in presets for name in preset.options}

    def level(options: Mapping[str, object]) -> dict[str, object]:
        complete = complete_options(game, dict(options))
        return {name: complete[name] for name in deciding}

    return next((preset for preset in presets if level(preset.options) == level(options)), None)
