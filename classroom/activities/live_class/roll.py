"""Who may play an assignment now, and the games of it that they already have open."""

from collections.abc import Collection

from classroom.assignments.models import Assignment
from classroom.assignments.standings import Status, standings
from games.tables.models import GameSession

from .tables import unfinished_tables


class Roll:
    def __init__(self, assignment: Assignment) -> None:
        everyone = list(assignment.school_class.students.select_related("user"))
        found = standings([assignment], everyone)
        self.standings = {student.pk: found[assignment.pk, student.pk] for student in everyone}
        self.students = {each.pk: each for each in everyone if self.standings[each.pk].playable}
        self.tables = unfinished_tables(class_game__assignment=assignment)

    @property
    def signed_in(self) -> set[int]:
        return {pk for pk, student in self.students.items() if student.is_signed_in}

    @property
    def expected(self) -> set[int]:
        """Those who are taken to be playing, unless the teacher says otherwise."""
        return {pk for pk in self.signed_in if self.standings[pk].status != Status.EXCUSED}

    def tables_of(self, children: Collection[int], status: str) -> list[GameSession]:
        return [
            table
            for table in self.tables
            if table.status == status and any(seat.player_id in children for seat in table.seating)
        ]
