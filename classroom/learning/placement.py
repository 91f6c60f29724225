"""Finding, with a few cards of each skill, which of them a child has already learned."""

from collections.abc import Mapping

from msgspec import Struct

from games.engine.skills import SKILLS

from .course import foundations
from .mastery import MISS, RIGHT, Mastery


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

    def note(self, skill: str, *, correct: bool) -> bool | None:
        """Whether the skill is known, once that is settled: 3 right out of 3, or 4 out of 5."""
        marks = self.probes[skill] = self.probes.get(skill, "") + (RIGHT if correct else MISS)
        if marks.count(MISS) > 1:
            self.failed.append(skill)
            return False
        return True if marks.count(RIGHT) >= 3 + marks.count(MISS) else None
