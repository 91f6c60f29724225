"""Skills: each has problems for the quick games, and most have deals for Quad."""

from .dealer import Puzzle, puzzles
from .dealt import Dealt, SkillDeal, deal_turns
from .facts import Fact, read_focus, write_focus
from .practice import DEFAULT_STEP, STEPS, Practice
from .problem import Problem
from .problems import draw, fact_problem, hand_of
from .rounds import deal_rounds, nearest_in_skill, opening_size
from .skill import Form, Skill
from .table import BEFORE_READING, BUILDING_SKILLS, FACTS, SKILLS

__all__ = [
    "BEFORE_READING",
    "BUILDING_SKILLS",
    "DEFAULT_STEP",
    "FACTS",
    "SKILLS",
    "STEPS",
    "Dealt",
    "Fact",
    "Form",
    "Practice",
    "Problem",
    "Puzzle",
    "Skill",
    "SkillDeal",
    "deal_rounds",
    "deal_turns",
    "draw",
    "fact_problem",
    "hand_of",
    "nearest_in_skill",
    "opening_size",
    "puzzles",
    "read_focus",
    "write_focus",
]
