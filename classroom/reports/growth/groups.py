"""Small groups for the teacher to work with. No child is in two, and none on thin evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from games.engine.skills import SKILLS, Fact, Skill

from .week import Child

_MOST_CHILDREN = 5
_MOST_FACT_GROUPS = 2
_MOST_FACTS = 4


@dataclass(frozen=True)
class SmallGroup:
    children: list[Child]
    # What they have stopped moving on, unless only their facts bring them together.
    skill: Skill | None = None

    @property
    def facts(self) -> list[Fact]:
        """The facts that most of them keep missing."""
        counts = _missed_facts(self.children).most_common(_MOST_FACTS)
        return [fact for fact, count in counts if 2 * count > len(self.children)]


def groups_to_pull(children: Sequence[Child]) -> list[SmallGroup]:
    known = [child for child in children if child.progress.skill and not child.progress.is_thin]
    stalled = [child for child in known if child.progress.is_stalled]
    moving = [child for child in known if not child.progress.is_stalled]
    return [*_by_skill(stalled), *islice(_by_fact(moving), _MOST_FACT_GROUPS)]


def _by_skill(children: list[Child]) -> Iterator[SmallGroup]:
    for skill in SKILLS.values():
        same = [child for child in children if child.progress.skill is skill]
        same.sort(key=lambda child: -child.progress.days_without_gain)
        count = -(-len(same) // _MOST_CHILDREN)
        yield from (SmallGroup(same[first::count], skill) for first in range(count))


def _by_fact(children: list[Child]) -> Iterator[SmallGroup]:
    """Each time around the fact that most of the remaining children find hard."""
    while counts := _missed_facts(children):
        ((fact, count),) = counts.most_common(1)
        if count < 2:
            return
        same = [child for child in children if fact in child.missed_facts]
        same = sorted(same, key=lambda child: child.missed_facts.index(fact))[:_MOST_CHILDREN]
        yield SmallGroup(same)
        taken = {child.student for child in same}
        children = [child for child in children if child.student not in taken]


def _missed_facts(children: list[Child]) -> Counter[Fact]:
    return Counter(fact for child in children for fact in child.missed_facts)
