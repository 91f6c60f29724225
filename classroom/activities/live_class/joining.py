"""Children finding a table by themselves. `Unavailable` is worded for the child."""

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.assignments.waiting import joinable, sit_at_fullest
from classroom.people.models import Student
from games.tables import play
from games.tables.host import Unavailable
from games.tables.models import GameSession, Seat

from .roll import Roll, players_at

Status = GameSession.Status


def open_tables(roll: Roll) -> list[GameSession]:
    return joinable(roll.tables_of(roll.signed_in, Status.WAITING), roll.signed_in)


def join(assignment: Assignment, student: Student, table_id: int | None = None) -> GameSession:
    """Seat a child at this table or else the next free one, unless they have a game to resume."""
    if not assignment.allows_classmates:
        raise Unavailable(_("This one is against the computer."))

    seats = opening.seats_for(
        [student.user], assignment.seats, assignment.computer_strength, others=Seat.Kind.OPEN
    )
    plan = opening.Plan.assigned(assignment, seats)

    def find_table() -> GameSession:
        roll = Roll(assignment)
        tables = [table for table in open_tables(roll) if table_id in (None, table.pk)]
        table = sit_at_fullest(tables, plan.seat_of(student.user))
        if table is None and table_id is not None:
            if table_id in (other.pk for other in roll.tables if other.status == Status.PLAYING):
                raise Unavailable(_("That table is full. Pick another one."))
            raise Unavailable(_("Nobody is at that table now. Pick another one."))
        table = table or plan.open()
        if _is_last_to_sit(roll, student):
            play.start_now(table)
        return table

    with transaction.atomic():
        assignment.lock()
        return opening.sit_down(student.user, plan, find_table)


def _is_last_to_sit(roll: Roll, student: Student) -> bool:
    """Whether the class is already playing and nobody is left to wait for."""
    others = roll.expected - {student.pk}
    return bool(roll.tables_of(others, Status.PLAYING)) and others <= players_at(roll.tables)
