"""Which of the skills that a child has passed should be checked next."""

from collections.abc import Container
from math import inf

from games.engine.skills import SKILLS

from .course import FACTS_OF
from .mastery import Mastery
from .record import Record

_TRIES_TO_TRUST = 6
_GRADES_CHECKED = 4  # below the child's own
_SUSPECTS_AT_ONCE = 2


def has_doubts(record: Record) -> bool:
    """Whether a skill that is only taken as known has been tried too little."""
    return any(_tries_to_trust(record, key, ()) for key in _to_check(record))


def by_urgency(record: Record, in_hand: Container[str]) -> tuple[list[str], list[str]]:
    """The suspect skills, and the others: those just passed or little tried, then the stalest."""
    passed, today = _to_check(record), record.today.day

    def urgency(key: str) -> tuple[object, ...]:
        mastery = passed[key]
        is_settling = mastery.is_worked_for and not mastery.mastered_on
        if is_settling and mastery.passed_on != today:
            return (-inf,)
        checked_today = mastery.marks_that_day if mastery.last_day == today else 0
        stale = checked_today, bool(mastery.mastered_on), mastery.last_day or today.min
        return -_tries_to_trust(record, key, in_hand), *stale

    suspects = [key for key in passed if passed[key].is_suspect][:_SUSPECTS_AT_ONCE]
    return suspects, sorted((key for key in passed if key not in suspects), key=urgency)


def _to_check(record: Record) -> dict[str, Mastery]:
    """The skills that are passed, and not too far down: the latest first."""
    passed = [key for key, one in record.in_reach.items() if one.is_passed]
    top = max((SKILLS[key].grade for key in passed), default=0)
    lowest = max(top - _GRADES_CHECKED, 1 if top > 2 else 0)
    return {
        key: record.skills[key]
        for key in reversed(passed)
        if SKILLS[key].grade >= lowest and record.skills[key].can_be_checked(record.today.day)
    }


def _tries_to_trust(record: Record, skill: str, in_hand: Container[str]) -> int:
    """How many more a skill needs, if it is only taken as known."""
    mastery = record.skills[skill]
    if mastery.is_worked_for:
        return 0
    met = [fact for fact in FACTS_OF[skill] if fact in record.facts and fact not in in_hand]
    return max(_TRIES_TO_TRUST - len(met if FACTS_OF[skill] else mastery.marks), 0)
