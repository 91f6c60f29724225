from .assignment import Adjustment, Assignment
from .class_game import ClassGame
from .talk import NumberTalk

__all__ = ["Adjustment", "Assignment", "ClassGame", "NumberTalk"]
