"""Stars: one for each day's practice that is done, and now and then one more for growing.

Growth is measured against the child's own past, and its stars are spaced out. So a child who
gains a little earns as many as one who gains a lot.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from classroom.practice.models import Day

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
    past: list[Day] = []
    has_grown, waited = False, 0
    for day in days:
        if not day.is_done:
            continue
        has_grown = has_grown or _is_growth(day, past)
        waited += 1
        grew = has_grown and waited >= _DAYS_BETWEEN_GROWTH_STARS
        if grew:
            has_grown, waited = False, 0
        earned.append(Earned(day.date, grew))
        past.append(day)
    return earned


def _is_growth(day: Day, past: list[Day]) -> bool:
    """Further than ever, more facts than ever, or more right answers than this child's usual."""
    return bool(past) and (
        day.position > max(each.position for each in past)
        or day.facts_fluent > max(each.facts_fluent for each in past)
        or _pace(day) > fmean(map(_pace, past[-_USUAL_OVER:]))
    )


def _pace(day: Day) -> float:
    return day.right / day.minutes
