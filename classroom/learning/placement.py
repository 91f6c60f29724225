"""Finding the first skill that a child has not yet learned.

Each skill starts with a chance of being that one, from the class's grade, and each answer shifts
the chances by Bayes' rule. So one slip or lucky guess is outweighed, where a search would be lost.
"""

from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct

from .course import ORDER, rank, skills_before

_FEWEST, _MOST = 8, 20
_SURE = 0.9
# The chance of a right answer, by how many skills the question lies beyond the child's own.
_RIGHT = {-2: 0.9, -1: 0.8, 0: 0.5, 1: 0.25, 2: 0.12}
_FALL_OFF = 0.7  # of the starting chance, for each skill further from the grade
_LONGEST_STRIDE = 3
# A game lets a child choose easy steps, so a skill's earlier answers count for little.
_EARLIER_WORTH = 2


class Placement(Struct):
    replies: list[tuple[str, bool]] = []
    # By skill, right and asked in games before placement.
    earlier: dict[str, tuple[int, int]] = {}

    def note_earlier(self, skill: str, *, correct: bool) -> None:
        right, asked = self.earlier.get(skill, (0, 0))
        self.earlier[skill] = right + correct, asked + 1

    def next_skill(self, grade: int) -> str:
        if not (self.replies or self.earlier):
            return ORDER[skills_before(grade)]
        last = rank(self.replies[-1][0]) if self.replies else skills_before(grade)
        middle = _middle(self._chances(grade))
        # After a miss comes something that the child can probably do.
        if self.replies and not self.replies[-1][1]:
            middle = max(middle - 1, 0)
        return ORDER[min(middle, last + _LONGEST_STRIDE)]

    def result(self, grade: int) -> str | None:
        """None until there have been enough answers."""
        chances = self._chances(grade)
        middle = _middle(chances)
        near = sum(chances[max(middle - 1, 0) : middle + 2])
        asked = len(self.replies)
        # Near the ends little is left to find out, and elsewhere the doubt must be squeezed more.
        settled = asked >= _FEWEST and near >= _SURE + (1 - _SURE) * (1 - asked / _MOST)
        return ORDER[middle] if settled or asked >= _MOST else None

    def _chances(self, grade: int) -> list[float]:
        start = skills_before(grade)
        chances = [_FALL_OFF ** abs(own - start) for own in range(len(ORDER))]
        for skill, right, wrong in self._counts():
            asked = rank(skill)
            for own in range(len(ORDER)):
                chance = _RIGHT[max(-2, min(asked - own, 2))]
                chances[own] *= chance**right * (1 - chance) ** wrong
        total = sum(chances)
        return [chance / total for chance in chances]

    def _counts(self) -> Iterator[tuple[str, float, float]]:
        for skill, correct in self.replies:
            yield skill, correct, not correct
        for skill, (right, asked) in self.earlier.items():
            worth = min(1, _EARLIER_WORTH / asked)
            yield skill, right * worth, (asked - right) * worth


def _middle(chances: list[float]) -> int:
    return next(own for own, total in enumerate(accumulate(chances)) if total >= 0.5)
