"""The Common Core standards that the skills serve, and a child's mark on each."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from django.db.models import TextChoices

from games.engine.skills import Skill

from .mastery import Mastery, SkillState

# In our own words, and only as far as the games go.
STANDARDS = {
    "K.CC.B.5": "Count up to 20 things",
    "K.CC.C.6": "Tell which of two groups has more",
    "K.OA.A.3": "Split small numbers into pairs",
    "K.OA.A.4": "Find the number that makes ten",
    "K.OA.A.5": "Add and subtract within 5 fluently",
    "1.OA.C.6": "Add and subtract within 20",
    "1.NBT.C.4": "Add ones or tens to a two-digit number",
    "1.NBT.C.5": "Find ten more or ten less",
    "1.NBT.C.6": "Subtract multiples of ten",
    "2.OA.B.2": "Know sums and differences within 20 fluently",
    "2.NBT.B.5": "Add and subtract within 100",
    "3.OA.C.7": "Multiply and divide within 100",
    "3.NBT.A.2": "Add and subtract within 1,000",
    "3.NBT.A.3": "Multiply by multiples of ten",
    "3.NF.A.2": "See a fraction as a number on a line",
    "3.NF.A.3": "Recognize equal fractions, and compare simple ones",
    "4.NBT.B.5": "Multiply larger whole numbers",
    "4.NBT.B.6": "Divide larger whole numbers",
    "4.NF.A.1": "Make equal fractions",
    "4.NF.A.2": "Compare fractions with unlike denominators",
    "4.NF.B.3": "Add and subtract fractions with like denominators",
    "4.NF.B.3c": "Add and subtract mixed numbers",
    "5.OA.A.1": "Write and evaluate expressions with parentheses",
    "5.NBT.B.7": "Calculate with decimals to hundredths",
    "5.NF.A.1": "Add and subtract fractions with unlike denominators",
    "5.NF.B.4": "Multiply by a fraction",
    "6.RP.A.3c": "Find a percent of a number",
    "6.NS.A.1": "Divide fractions by fractions",
    "7.NS.A.1": "Add and subtract signed numbers",
    "7.NS.A.2": "Multiply and divide signed numbers",
}

_ENOUGH_ANSWERS, _ENOUGH_DAYS = 12, 2
_ANSWERS_TO_BEAR_OUT, _SHARE_TO_BEAR_OUT = 3, 0.75  # a skill that was taken as known


class Mark(TextChoices):
    NOT_YET = "not-yet", "Not yet"
    WORKING = "working", "Working on it"
    ASSUMED = "assumed", "Assumed known"  # from later skills or a teacher's move, and barely asked
    LIKELY = "likely", "Likely secure"  # passed, and not yet confirmed on a later day
    SECURE = "secure", "Secure"


def grade_of(code: str) -> int:
    return 0 if code[0] == "K" else int(code[0])


def mark_of(mastery: Mastery, *, is_worked_on: bool) -> Mark:
    if mastery.is_secure:
        return Mark.SECURE
    if is_worked_on or mastery.state is SkillState.OPEN:
        return Mark.WORKING
    if not mastery.is_passed:
        return Mark.NOT_YET
    if not mastery.is_worked_for and mastery.asked < _ANSWERS_TO_BEAR_OUT:
        return Mark.ASSUMED
    is_borne_out = mastery.is_worked_for or mastery.right >= _SHARE_TO_BEAR_OUT * mastery.asked
    return Mark.LIKELY if is_borne_out else Mark.WORKING


@dataclass(frozen=True)
class Result:
    """One child on one standard."""

    code: str
    skills: list[tuple[Skill, Mastery]]
    marks: Mapping[str, Mark]  # by skill

    @property
    def description(self) -> str:
        return STANDARDS[self.code]

    @property
    def mark(self) -> Mark:
        """That of its weakest skill, except that any progress makes it begun."""
        marks = {self.marks[skill.key] for skill, _mastery in self.skills}
        weakest = min(marks, key=list(Mark).index)
        return Mark.WORKING if weakest is Mark.NOT_YET and len(marks) > 1 else weakest

    @property
    def asked(self) -> int:
        return sum(mastery.asked for _skill, mastery in self.skills)

    @property
    def right(self) -> int:
        return sum(mastery.right for _skill, mastery in self.skills)

    @property
    def last_day(self) -> date | None:
        return max(
            filter(None, (mastery.last_day for _skill, mastery in self.skills)), default=None
        )

    @property
    def is_thin(self) -> bool:
        """It goes by the skills that decide the mark, and not by answers on its others."""
        deciding = [one for skill, one in self.skills if self.marks[skill.key] is self.mark]
        is_few = (one.asked < _ENOUGH_ANSWERS or one.days < _ENOUGH_DAYS for one in deciding)
        return self.mark is not Mark.SECURE and any(is_few)
