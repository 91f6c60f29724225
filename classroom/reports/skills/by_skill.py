"""Results in each of the skills that games were dealt for."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from games.engine.skills import SKILLS

from ..history import Played, Totals, skill_name, totals


class SkillTotals(NamedTuple):
    skill: str
    children: int
    totals: Totals

    @property
    def name(self) -> str:
        return skill_name(self.skill)


def by_skill(games: Iterable[Played]) -> list[SkillTotals]:
    """In the order that skills are taught. The printed games are left out."""
    grouped = defaultdict(list)
    for game in games:
        grouped[game.skill].append(game)
    return [
        SkillTotals(key, len({game.student_id for game in own}), totals(own))
        for key in SKILLS
        if (own := grouped[key])
    ]
