"""The room as the live board shows it, in five queries however large the class is."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.assignments.standings import Standing, Status, standings
from classroom.people.models import Class, Student
from games.tables.models import GameSession, Seat

from .needs import can_hand_over, need_of
from .tables import has_left, unfinished_tables

# A game that nobody has touched for this long is waiting for another day.
_LESSON = timedelta(minutes=45)


@dataclass(frozen=True)
class Child:
    student: Student
    seat: Seat | None
    standing: Standing | None


class Room:
    def __init__(self, school_class: Class, assignment: Assignment | None) -> None:
        students = list(school_class.students.select_related("user"))
        found = standings([assignment], students) if assignment else {}
        standing_of = {student_id: each for (_assignment, student_id), each in found.items()}
        self.tables, seat_of = _tables_in_use(school_class, students)
        self.children = [
            Child(student, seat_of.get(student.pk), standing_of.get(student.pk))
            for student in students
        ]
        needs = [
            need_of(child.student, child.seat, paused=school_class.paused)
            for child in self.children
        ]
        self.needs = sorted(filter(None, needs), key=lambda need: need.urgency, reverse=True)
        self.signed_in = sum(student.is_signed_in for student in students)
        self.unseated = [
            child.student
            for child in self.children
            if child.student.is_signed_in and not child.seat
        ]
        # The seats that a stand-in could take.
        self.replaceable = {seat.pk for seat in seat_of.values() if can_hand_over(seat)}
        statuses = Counter(each.status for each in standing_of.values())
        self.progress = [
            (status.label, statuses[status])
            for status in (Status.DONE, Status.IN_PROGRESS, Status.NOT_STARTED)
        ]


def _tables_in_use(
    school_class: Class, students: list[Student]
) -> tuple[list[GameSession], dict[int, Seat]]:
    """The tables that somebody is at, and each child's seat at one of them.

    A child may have several games open, and is taken to be where they last did something.
    """
    tables = unfinished_tables(
        class_game__school_class=school_class,
        seats__player__isnull=False,
        seats__active_at__gt=timezone.now() - _LESSON,
    )
    by_id = {student.pk: student for student in students}
    seats = [
        (student, seat)
        for table in tables
        for seat in table.seating
        if (student := by_id.get(seat.player_id or 0))
    ]
    seats.sort(key=lambda pair: (_is_there(*pair), pair[1].active_at))
    latest = {student.pk: seat for student, seat in seats}
    in_use = {seat.table_id for pk, seat in latest.items() if _is_there(by_id[pk], seat)}
    return (
        [table for table in tables if table.pk in in_use],
        {student.pk: seat for student, seat in seats if seat.table_id in in_use},
    )


def _is_there(student: Student, seat: Seat) -> bool:
    on_their_way = student.called_to_id == seat.table_id
    return on_their_way or (student.is_signed_in and not has_left(seat))
