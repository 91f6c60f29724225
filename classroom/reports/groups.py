"""The small groups that a teacher might pull. No child is in two."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from classroom.learning.portrait import Need, Portrait
from games.engine.skills import Skill

_MOST_GROUPS, _MOST_CHILDREN = 3, 6


@dataclass(frozen=True)
class SmallGroup:
    skill: Skill
    members: list[tuple[Portrait, Need]]  # the most pressing first

    @property
    def ids(self) -> list[int]:
        return [child.student.pk for child, _need in self.members]

    @property
    def urgency(self) -> tuple[int, int]:
        return self.members[0][1].trouble, len(self.members)


def groups_to_pull(children: Sequence[Portrait]) -> list[SmallGroup]:
    needy = [(child, child.need) for child in children if child.need]
    by_skill = defaultdict(list)
    for child, need in sorted(needy, key=lambda pair: -pair[1].trouble):
        by_skill[need.skill.key].append((child, need))
    groups = [SmallGroup(same[0][1].skill, same[:_MOST_CHILDREN]) for same in by_skill.values()]
    return sorted(groups, key=lambda group: group.urgency, reverse=True)[:_MOST_GROUPS]
