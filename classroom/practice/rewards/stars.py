"""Stars: one for each day's practice that is done, and now and then one more for growing.

Growth is measured against the child's own past, and its stars are spaced out. So a child who
gains a little earns as many as one who gains a lot.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from classroom.learning.models import Day

_DAYS_BETWEEN_GROWTH_STARS = 3  # of practice
_USUAL_OVER = 5  # days of practice


@dataclass(frozen=True)
class Earned:
    on: date
    grew: bool

    @property
    def stars(self) -> int:
        return 1 + self.grew


def earned_by(days: Iterable[Day]) -> list[Earned]:
    """Only days that are done count, and only real work finishes a day."""
    earned: list[Earned] = []
    paces: list[float] = []
    furthest, most_fluent = 0.0, 0
    has_grown, waited = False, 0
    for day in days:
        if not day.is_done:
            continue
        pace = day.right / day.minutes
        if paces and not has_grown:
            # Further than ever, more facts than ever, or more right answers than is their usual.
            has_grown = (
                day.position > furthest
                or day.facts_fluent > most_fluent
                or pace > fmean(paces[-_USUAL_OVER:])
            )
        waited += 1
        grew = has_grown and waited >= _DAYS_BETWEEN_GROWTH_STARS
        if grew:
            has_grown, waited = False, 0
        earned.append(Earned(day.date, grew))
        paces.append(pace)
        furthest, most_fluent = max(furthest, day.position), max(most_fluent, day.facts_fluent)
    return earned
