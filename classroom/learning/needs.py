"""What a child needs now, read from their record. Practice and every report go by this."""

from collections import Counter

from games.engine.skills import SKILLS, STEPS
from games.engine.slips import Slip

from .course import FACTS_OF, rank
from .mastery import Mastery, SkillState
from .memory import FactState
from .record import Record

_AT_ONCE = 2  # skills
_SLIPS_OF_A_RULE = 3  # among the last eight misses
_NEAR_MISSES = (Slip.OFF_BY_ONE, Slip.OFF_BY_TEN, Slip.NEIGHBORING_FACT)
_DAYS_TO_BE_STUCK = 8


def skills_to_work_on(record: Record) -> list[str]:
    """Holes come first, then what is begun, then what is next on the map. A pin is the only one."""
    if record.pin:
        return [record.pin]
    ready = {
        key: mastery
        for key, mastery in record.in_reach.items()
        if not mastery.is_passed and record.is_ready_for(key)
    }
    lowest = min((SKILLS[key].grade for key in ready), default=0)
    near = [key for key in ready if SKILLS[key].grade <= max(lowest, record.grade + 1)]
    # One that is too hard is set by for some days, unless all are.
    near = [key for key in near if ready[key].set_by_until <= record.days] or near[:1]
    keys = sorted(near, key=lambda key: (not ready[key].is_reopened, rank(key)))
    return keys[:_AT_ONCE]


def facts_to_work_on(record: Record) -> list[str]:
    """Those that were missed and then those that are slow, of the steps that the child has met."""
    states = {
        fact: record.state_of(fact) for fact in facts_in_reach(record) if fact in record.facts
    }
    weak = [fact for fact, state in states.items() if state is FactState.WEAK]
    slow = [
        fact
        for fact, state in states.items()
        if state is FactState.KNOWN and not record.facts[fact].went_well(timed=record.timed)
    ]
    return weak + slow


def facts_in_reach(record: Record) -> list[str]:
    """In the order of teaching."""
    facts: list[str] = []
    for key, mastery in record.in_reach.items():
        if mastery.is_passed:
            facts += FACTS_OF[key]
        elif key == record.pin or _is_begun(record, key):
            # A child who has no daily practice meets the facts in no order.
            reached = mastery.step if record.placed_at else STEPS[-1]
            facts += (fact for fact, step in FACTS_OF[key].items() if step <= reached)
    return facts


def repeated_slip(mastery: Mastery) -> str:
    """The latest miss's slip, if it was made lately before: for a near miss, just before."""
    slips = [slip for slip, _shown in mastery.misses]
    latest = slips.pop() if slips else ""
    return latest if latest in (slips[-1:] if latest in _NEAR_MISSES else slips) else ""


def wrong_rule(mastery: Mastery) -> str:
    """A slip that is more than a near miss, and that keeps coming back."""
    slips = Counter(slip for slip, _shown in mastery.misses if slip and slip not in _NEAR_MISSES)
    return next((slip for slip, count in slips.items() if count >= _SLIPS_OF_A_RULE), "")


def stuck_on(record: Record) -> list[str]:
    """The skills that the site has taught and the child has not learned, so that a teacher must.

    Without a wrong rule, that is only one of an earlier grade or a pin. The class may simply not
    have come to any other.
    """

    def is_stuck(key: str, mastery: Mastery) -> bool:
        if not _is_begun(record, key) or mastery.days < 2:
            return False
        if len(mastery.marks) >= 10 and (mastery.share_right or 0) >= 0.75:
            return False
        is_due = key == record.pin or SKILLS[key].grade < record.grade
        has_stalled = mastery.times_set_by >= 2 or mastery.days_at_step >= _DAYS_TO_BE_STUCK
        return bool(wrong_rule(mastery)) or (is_due and has_stalled)

    return [key for key, mastery in record.in_reach.items() if is_stuck(key, mastery)]


def _is_begun(record: Record, skill: str) -> bool:
    if record.skills[skill].state is not SkillState.OPEN:
        return False
    return skill == record.pin or not record.placed_at or record.is_ready_for(skill)
