"""Skills: each is a deck and a promise about its deals."""

from .dealer import Puzzle, puzzles
from .facts import Fact, read_focus, write_focus
from .practice import DEFAULT_STEP, STEPS, Practice
from .skill import Skill
from .table import SKILLS

__all__ = [
    "DEFAULT_STEP",
    "SKILLS",
    "STEPS",
    "Fact",
    "Practice",
    "Puzzle",
    "Skill",
    "puzzles",
    "read_focus",
    "write_focus",
]
