"""How to work a problem out: a strategy that suits its numbers, in parts that a child can do."""

from .choosing import strategy_for, strategy_for_step
from .lessons import Lesson, Subject, like, plan_lesson
from .strategy import Idea, Knows, Part, Strategy

__all__ = [
    "Idea",
    "Knows",
    "Lesson",
    "Part",
    "Strategy",
    "Subject",
    "like",
    "plan_lesson",
    "strategy_for",
    "strategy_for_step",
]
