"""What goes on the page that a child takes home."""

from collections.abc import Sequence
from dataclasses import dataclass

from classroom.learning.portrait import Portrait, portraits_of
from classroom.people.models import Student
from games.engine.skills import SKILLS, Skill

# The games of `reports/_kitchen_game.html`, with the skills that each one practices.
KITCHEN_GAMES = {
    "more": ("count", "more"),
    "ten": ("partners-10",),
    "add": ("within-5", "within-10", "within-20"),
    "two-digits": ("tens-ones", "within-100", "within-1000"),
    "times": ("times-2-5-10", "times-3-4", "times-6-9"),
    "salute": ("division",),
    "big-times": ("tens-times", "larger-products"),
    "compare-fractions": ("fraction-line", "equal-fractions", "compare-fractions"),
    "add-eighths": ("like-fractions", "mixed-numbers"),
    "add-fractions": ("unlike-fractions",),
    "times-fractions": ("fraction-products",),
    "decimals": ("decimals",),
    "times-decimals": ("decimal-products",),
    "brackets": ("brackets",),
    "percent": ("percent",),
    "signed": ("signed-sums", "signed-products"),
}


@dataclass(frozen=True)
class FamilySheet:
    child: Portrait

    @property
    def skill(self) -> Skill:
        """The one to play at home. For a child who has yet to play, the first of their grade."""
        grade = self.child.student.school_class.grade or 0
        of_grade = [skill for skill in SKILLS.values() if skill.grade >= grade]
        skills = [*self.child.working_on, *reversed(self.child.can_do), *of_grade]
        return skills[0] if skills else SKILLS["percent"]

    @property
    def game(self) -> str:
        return next(game for game, skills in KITCHEN_GAMES.items() if self.skill.key in skills)


def family_sheets(students: Sequence[Student]) -> list[FamilySheet]:
    return [FamilySheet(child) for child in portraits_of(students)]
