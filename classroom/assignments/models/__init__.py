from .assignment import Adjustment, Assignment
from .class_game import SEAT_ASSIGNMENT, ClassGame, OwnAssignment, seats_on

__all__ = ["SEAT_ASSIGNMENT", "Adjustment", "Assignment", "ClassGame", "OwnAssignment", "seats_on"]
