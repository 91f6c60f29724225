"""The answers that were missed at the first try, and the patterns in them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from classroom.common.figures import printed_like
from classroom.people.models import Student
from games.tables.models import Answer
from games.tables.wording import SLIPS

from ..history import Played
from .facts import Fact, Facts, Tally, fact_of

_EXAMPLES = 3


class Miss(NamedTuple):
    seat_id: int
    slip: str
    question: str
    given: str
    expected: str
    operation: str
    left: str
    right: str


class Example(NamedTuple):
    question: str
    given: str
    expected: str


@dataclass(frozen=True)
class CommonSlip:
    name: str
    times: int
    # Those who made it most come first.
    students: list[Student]
    examples: list[Example]


@dataclass(frozen=True)
class ShakyFact:
    fact: Fact
    tally: Tally
    students: list[Student]


class Misses:
    def __init__(
        self, answers: QuerySet[Answer], games: Sequence[Played], students: Iterable[Student]
    ) -> None:
        self._students = {student.pk: student for student in students}
        self._student_at = {game.seat_id: game.student_id for game in games}
        self._skill_at = {game.seat_id: game.skill for game in games}
        rows = answers.filter(correct=False).order_by("-pk").values_list("seat", *Miss._fields[1:])
        # A game may have begun since `games` was read.
        self._newest_first = [Miss._make(row) for row in rows if row[0] in self._student_at]

    def commonest_slips(self, most: int) -> list[CommonSlip]:
        by_slip = defaultdict(list)
        for miss in self._newest_first:
            if miss.slip:
                by_slip[miss.slip].append(miss)
        commonest = sorted(by_slip.items(), key=lambda pair: -len(pair[1]))[:most]
        return [
            CommonSlip(str(SLIPS[slip]), len(misses), self._made_by(misses), self._examples(misses))
            for slip, misses in commonest
        ]

    def shaky_facts(self, facts: Facts, most: int) -> list[ShakyFact]:
        by_fact = defaultdict(list)
        for miss in self._newest_first:
            by_fact[fact_of(miss.operation, miss.left, miss.right)].append(miss)
        return [
            ShakyFact(fact, tally, self._made_by(by_fact[fact]))
            for fact, tally in facts.shaky(most)
        ]

    def _made_by(self, misses: list[Miss]) -> list[Student]:
        counts = Counter(self._student_at[miss.seat_id] for miss in misses)
        return [self._students[pk] for pk, _times in counts.most_common()]

    def _examples(self, misses: list[Miss]) -> list[Example]:
        """The latest, each of a different question."""
        examples: dict[str, Example] = {}
        for miss in misses:
            asked = miss.question, self._skill_at[miss.seat_id]
            given, expected = printed_like(miss.given, *asked), printed_like(miss.expected, *asked)
            example = Example(miss.question, given, expected)
            examples.setdefault(miss.question, example)
            if len(examples) == _EXAMPLES:
                break
        return list(examples.values())
