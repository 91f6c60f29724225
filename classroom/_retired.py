"""Released functions that the site no longer calls. `games._moved` leads to them."""

from collections.abc import Callable

from django.db import transaction

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.assignments.purposes import assigned_game_to_resume
from classroom.people.models import Student
from games.tables.models import GameSession


def is_shared(table: GameSession) -> bool:
    return sum(seat.player_id is not None for seat in table.seating) > 1


@transaction.atomic
def resume_or(
    assignment: Assignment, student: Student, sit_down: Callable[[], GameSession]
) -> GameSession:
    opening.lock([student])
    if table := assigned_game_to_resume(assignment, student):
        return table
    opening.check_may_start(student)
    return sit_down()
