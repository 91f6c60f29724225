"""Playing a game. Nothing in here knows about classes."""

from . import _moved  # noqa: F401 (it keeps old import paths working)
