"""A game's options, as tables and assignments store them."""

from typing import Any

from msgspec import Struct

from games.engine.options import SKILL_OPTIONS
from games.engine.registry import GAMES, QUICK_GAMES
from games.engine.skills import SKILLS, Practice
from games.engine.storage import from_data, to_data


def complete_options(game: str, options: Struct | dict[str, Any]) -> dict[str, Any]:
    """The options as JSON data, with the game's defaults for any that are left out."""
    complete: dict[str, Any] = to_data(from_data(to_data(options), GAMES[game].options_type))
    if complete.get("skill"):
        return complete
    return {name: value for name, value in complete.items() if name not in SKILL_OPTIONS}


def practice_in(game: str, options: dict[str, Any]) -> Practice | None:
    """What these options deal for. None for a printed game."""
    return getattr(from_data(options, GAMES[game].options_type), "practice", None)


def takes_focus(game: str, skill: str) -> bool:
    """Whether chosen facts can take the place of this skill's own."""
    is_quick = game in QUICK_GAMES
    return bool(SKILLS[skill].facts) if is_quick else SKILLS[skill].takes_focus


def check_practice(game: str, practice: Practice) -> None:
    """Raises `ValueError` for what this game cannot deal."""
    if game not in QUICK_GAMES:
        practice.check_for_building()
