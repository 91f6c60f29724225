"""What a class missed most in its rally, and a number talk's deal for each such thing."""

import secrets
from collections import Counter, defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.activities.talks.deals import Deal
from classroom.learning.course import FACTS_OF, rank
from games.engine.arithmetic import Operation, exact
from games.engine.skills import BUILDING_SKILLS, SKILLS, Fact, Practice, puzzles
from games.tables.models import Answer, Seat
from games.tables.packing import answers_at

from .models import PURPOSE, Rally

_THINGS = 3


@dataclass(frozen=True)
class Missed:
    skill: str
    misses: list[Answer]
    asked: int

    @property
    def name(self) -> str:
        return _(SKILLS[self.skill].name)

    @property
    def children(self) -> int:
        return len({miss.seat.player_id for miss in self.misses})

    @property
    def examples(self) -> list[Answer]:
        """A wrong answer to each of the problems that were missed most often."""
        counts = Counter(miss.question for miss in self.misses)
        one_of_each = {miss.question: miss for miss in self.misses}
        return [one_of_each[question] for question, _count in counts.most_common(_THINGS)]

    @property
    def talk_skill(self) -> str:
        """Itself, or else the nearest in the course whose cards can be built into a target."""
        return min(BUILDING_SKILLS, key=lambda key: abs(rank(key) - rank(self.skill)))

    @property
    def talk_name(self) -> str:
        return _(SKILLS[self.talk_skill].name)

    def deal(self) -> Deal:
        """In a skill of facts, it calls for the one that was missed most."""
        miss, focus = self.examples[0], ""
        if FACTS_OF[self.skill] and self.talk_skill == self.skill and miss.operation:
            focus = str(Fact.asked(exact(miss.left), Operation(miss.operation), exact(miss.right)))
        practice = Practice(self.talk_skill, focus=focus)
        return Deal.in_skill("quad", self.talk_skill, next(puzzles(practice, secrets.token_hex())))


def most_missed(rally: Rally) -> list[Missed]:
    """By skill. What more children missed comes first, so that one child cannot fill the list."""
    seats = Seat.objects.filter(
        player__in=rally.players.values("student"),
        table__class_game__purpose=PURPOSE,
        table__created_at__gte=rally.began_at,
    )
    by_skill = defaultdict(list)
    for answer in answers_at(seats):
        if answer.is_asked:
            by_skill[answer.skill].append(answer)
    found = [
        Missed(skill, misses, len(answers))
        for skill, answers in by_skill.items()
        if (misses := [answer for answer in answers if not answer.correct])
    ]
    return sorted(found, key=lambda one: (-one.children, -len(one.misses), one.skill))[:_THINGS]
