"""Finding, with a few cards of each skill, which of them a child has already learned."""

from collections.abc import Mapping

from msgspec import Struct

from games.engine.skills import SKILLS

from .course import foundations
from .mastery import MISS, RIGHT, Mastery

_RIGHT_TO_PASS = (3, 4, 6)  # by the number of misses


class Placement(Struct):
    probes: dict[str, str] = {}  # by skill, its marks so far
    failed: list[str] = []

    def undecided(self, skills: Mapping[str, Mastery], grade: int) -> list[str]:
        """Of these skills, those still to try. Once one is failed, it stays below the grade."""
        failed = set(self.failed)
        lowest = min((SKILLS[key].grade for key in failed), default=None)
        return [
            key
            for key, mastery in skills.items()
            if not (mastery.is_passed or key in failed or failed & foundations(key))
            and (lowest is None or SKILLS[key].grade <= max(lowest, grade - 1))
        ]

    def note(self, skill: str, *, correct: bool, was_taught: bool) -> bool | None:
        """Whether the skill is known, once that is settled: 3 right out of 3, or 4 out of 5.

        One that `was_taught` in an earlier grade may go to 6 of 8, as two slips would cost days.
        """
        marks = self.probes[skill] = self.probes.get(skill, "") + (RIGHT if correct else MISS)
        misses = marks.count(MISS)
        if misses > 1 + was_taught:
            self.failed.append(skill)
            return False
        return True if marks.count(RIGHT) >= _RIGHT_TO_PASS[misses] else None
