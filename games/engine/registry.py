"""Every game that the site offers."""

from .game import AnyGame

GAMES: dict[str, AnyGame] = {}
