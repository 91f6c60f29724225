from .assignment import Adjustment, Assignment
from .class_game import ClassGame

__all__ = ["Adjustment", "Assignment", "ClassGame"]
