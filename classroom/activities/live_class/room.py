"""The room as the live board shows it, in a few queries however large the class is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from classroom.assignments.interrupting import interrupted_since
from classroom.assignments.models import Adjustment, Assignment
from classroom.assignments.standings import Standing, Status, standings
from classroom.people.models import Class, Student
from games.tables.models import GameSession, Seat
from games.tables.prepared import Lookup

from .needs import Need, can_hand_over, need_of, walked_away
from .practicing import Practicing, practice_today
from .roll import tables_active

# A game that nobody has touched for this long is not part of this lesson.
_LESSON = timedelta(minutes=45)


@dataclass(frozen=True)
class Child:
    student: Student
    seat: Seat | None
    standing: Standing | None
    practice: Practicing | None


class Room:
    def __init__(self, school_class: Class, assignment: Assignment | None, *, skills: bool) -> None:
        """Without `skills`, nothing says which skill a child is practicing."""
        students = _students.all(school_class.pk)
        found = standings([assignment], students) if assignment else {}
        standing_of = {pk: standing for (_assignment, pk), standing in found.items()}
        recent = tables_active(school_class, since=timezone.now() - _LESSON)
        self.tables, seat_of = _tables_in_use(recent, students)
        practice = practice_today(school_class, students)
        if not skills:
            practice = {pk: today.without_skill() for pk, today in practice.items()}
        self.practice = Counter(today.state for today in practice.values())
        self.children = [
            Child(child, seat_of.get(child.pk), standing_of.get(child.pk), practice.get(child.pk))
            for child in students
        ]
        seats = _playable_seats(recent, interrupted_since(school_class))
        paused = school_class.paused
        needs = [
            _greatest_need(child, seats[child.student.pk], self.tables, paused=paused)
            for child in self.children
        ]
        self.needs = sorted(filter(None, needs), key=lambda need: need.urgency, reverse=True)
        signed_in = [student for student in students if student.is_signed_in]
        self.signed_in = len(signed_in)
        self.unseated = [student for student in signed_in if student.pk not in seat_of]
        # The seats that a stand-in could take.
        self.replaceable = {seat.pk for seat in seat_of.values() if can_hand_over(seat)}
        statuses = Counter(standing.status for standing in standing_of.values())
        self.progress = [
            (status.label, statuses[status])
            for status in (Status.DONE, Status.IN_PROGRESS, Status.NOT_STARTED)
        ]


@Lookup
def _students(class_id: int) -> QuerySet[Student]:
    return Student.objects.filter(school_class=class_id).select_related("user")


def _tables_in_use(
    tables: list[GameSession], students: list[Student]
) -> tuple[list[GameSession], dict[int, Seat]]:
    """The tables that somebody is at, and each child's seat at one of them.

    That is the seat they are at, or else the last that they left with a classmate still there.
    """
    by_id = {student.pk: student for student in students}
    seats = [
        (student, seat)
        for table in tables
        for seat in table.seating
        if (student := by_id.get(seat.player_id or 0))
    ]
    seats.sort(key=lambda pair: (pair[1].is_present, _is_there(*pair), pair[1].active_at))
    # In this order, the seat that a child is at overwrites their others.
    latest = {student.pk: seat for student, seat in seats}
    in_use = {seat.table_id for pk, seat in latest.items() if _is_there(by_id[pk], seat)}
    return (
        [table for table in tables if table.pk in in_use],
        {student.pk: seat for student, seat in seats if seat.table_id in in_use},
    )


def _playable_seats(
    tables: list[GameSession], interrupted_at: datetime | None
) -> dict[int | None, list[Seat]]:
    """Each child's seats, except those that are closed to them or that the teacher has emptied."""
    seats = [
        seat
        for table in tables
        for seat in table.seating
        if seat.is_present or not (interrupted_at and table.created_at < interrupted_at)
    ]
    closed = {seat.assignment_id for seat in seats if seat.assignment and seat.assignment.closed_at}
    more_time = {
        (adjustment.assignment_id, adjustment.student_id)
        for adjustment in (Adjustment.objects.filter(assignment__in=closed) if closed else ())
        if adjustment.gives_time(timezone.now())
    }
    by_child = defaultdict(list)
    for seat in seats:
        if seat.assignment_id not in closed or (seat.assignment_id, seat.player_id) in more_time:
            by_child[seat.player_id].append(seat)
    return by_child


def _greatest_need(
    child: Child, seats: list[Seat], in_use: list[GameSession], *, paused: bool
) -> Need | None:
    """A child who has gone to another table may still be keeping classmates waiting."""
    stuck = child.practice.trouble if child.practice else ""
    places: Sequence[Seat | None] = [seat for seat in seats if seat.table in in_use] or [None]
    needs = (need_of(child.student, seat, paused=paused, stuck=stuck) for seat in places)
    greatest = max(filter(None, needs), key=lambda need: need.urgency, default=None)
    is_busy = child.seat or (child.practice and child.practice.is_under_way)
    return greatest or (None if is_busy or paused else walked_away(child.student, seats))


def _is_there(student: Student, seat: Seat) -> bool:
    on_their_way = student.called_to_id == seat.table_id
    return on_their_way or (student.is_signed_in and not seat.has_left)
