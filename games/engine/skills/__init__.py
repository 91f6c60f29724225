"""Skills: each is a deck and a promise about its deals."""

from .dealer import Puzzle, puzzles
from .dealt import Dealt, SkillDeal, deal_turns
from .facts import Fact, read_focus, write_focus
from .practice import DEFAULT_STEP, STEPS, Practice
from .rounds import deal_rounds, nearest_in_skill, opening_size
from .skill import Skill
from .table import BEFORE_READING, SKILLS

__all__ = [
    "BEFORE_READING",
    "DEFAULT_STEP",
    "SKILLS",
    "STEPS",
    "Dealt",
    "Fact",
    "Practice",
    "Puzzle",
    "Skill",
    "SkillDeal",
    "deal_rounds",
    "deal_turns",
    "nearest_in_skill",
    "opening_size",
    "puzzles",
    "read_focus",
    "write_focus",
]
