"""Operations that a child could use and does not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from classroom.people.models import Student
from games.engine.arithmetic import Arithmetic, Operation
from games.tables.models import Turn

from ..history import Played, terms_of
from .facts import OPERATION_NAMES

_ENOUGH_CHANCES = 12
_AVOIDED_BELOW = 0.1


@dataclass(frozen=True)
class Avoider:
    student: Student
    # Calculations in which the operation was allowed, and those of them that used it.
    chances: int
    used: int


@dataclass(frozen=True)
class Avoided:
    operation: Operation
    avoiders: list[Avoider]

    @property
    def name(self) -> str:
        return str(OPERATION_NAMES[self.operation])


def avoided_operations(games: Sequence[Played], students: Sequence[Student]) -> list[Avoided]:
    chances, used = _count(games)
    found = []
    for operation in Operation:
        avoiders = [
            Avoider(student, chances[key], used[key])
            for student in students
            if chances[key := (student.pk, operation)] >= _ENOUGH_CHANCES
            and used[key] < _AVOIDED_BELOW * chances[key]
        ]
        if avoiders:
            found.append(Avoided(operation, avoiders))
    return found


def _count(games: Sequence[Played]) -> tuple[Counter[tuple[int, str]], Counter[tuple[int, str]]]:
    """Read from turns rather than answers, which do not look inside a typed expression."""
    student_at = {game.seat_id: game.student_id for game in games}
    # A skill leaves the child no choice of operation, nor does a game without this option, like 38.
    choices = {
        seat_id: (student_at[seat_id], Arithmetic(terms.options["arithmetic"]).operations)
        for seat_id, terms in terms_of(game for game in games if not game.skill).items()
        if "arithmetic" in terms.options
    }
    chances: Counter[tuple[int, str]] = Counter()
    used: Counter[tuple[int, str]] = Counter()
    for seat_id, steps in Turn.objects.filter(seat__in=list(choices)).values_list("seat", "steps"):
        student_id, in_play = choices[seat_id]
        if steps:
            chances.update((student_id, operation) for operation in in_play)
            used.update({(student_id, step["operation"]) for step in steps})
    return chances, used
