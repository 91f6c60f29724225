"""The best that a deal allows, exactly, and the way to it that a child follows most easily.

Cards and targets are any exact numbers, though only whole cards come more than five at a time.
Unless a card or the target is negative, no solution passes through a negative number, and none
needs to: turn each such subtraction around, swap plus and minus further on, and the same cards make
the same result without its sign.
"""

from .hands import helpful_cards, least_distance, nearest
from .solution import Solution
from .tables import most_cards, solution_using

__all__ = [
    "Solution",
    "helpful_cards",
    "least_distance",
    "most_cards",
    "nearest",
    "solution_using",
]
