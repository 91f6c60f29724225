"""The room as the live board shows it, in a few queries however large the class is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from classroom.assignments.models import Adjustment, Assignment
from classroom.assignments.standings import Standing, Status, standings
from classroom.people.models import Class, Student
from games.tables.models import GameSession, Seat

from .needs import Need, can_hand_over, need_of, walked_away
from .practicing import Practicing, practice_today
from .tables import unfinished_tables

# A game that nobody has touched for this long is waiting for another day.
_LESSON = timedelta(minutes=45)


@dataclass(frozen=True)
class Child:
    student: Student
    seat: Seat | None
    standing: Standing | None
    practice: Practicing | None = None


class Room:
    def __init__(
        self, school_class: Class, assignment: Assignment | None, *, names_skills: bool = True
    ) -> None:
        # Asked on the side, so that a class without daily practice pays no query for it.
        is_on = F("school_class__practice_plan__is_on")
        enrolled = school_class.students.select_related("user").annotate(practices=is_on)
        students: list[Student] = list(enrolled)
        found = standings([assignment], students) if assignment else {}
        standing_of = {student_id: each for (_assignment, student_id), each in found.items()}
        recent = _recent_tables(school_class)
        self.tables, seat_of = _tables_in_use(recent, students)
        practicing = [each for each in students if each.practices]  # type: ignore[attr-defined]
        practice = practice_today(school_class, practicing)
        if not names_skills:
            practice = {pk: each.without_skill() for pk, each in practice.items()}
        self.practice = Counter(each.state for each in practice.values())
        self.children = [
            Child(each, seat_of.get(each.pk), standing_of.get(each.pk), practice.get(each.pk))
            for each in students
        ]
        open_seats = _open_seats(recent)
        needs = [
            _greatest_need(
                child, open_seats[child.student.pk], self.tables, paused=school_class.paused
            )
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


def _recent_tables(school_class: Class) -> list[GameSession]:
    return unfinished_tables(
        class_game__school_class=school_class,
        seats__player__isnull=False,
        seats__active_at__gt=timezone.now() - _LESSON,
    )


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
    latest = {student.pk: seat for student, seat in seats}
    in_use = {seat.table_id for pk, seat in latest.items() if _is_there(by_id[pk], seat)}
    return (
        [table for table in tables if table.pk in in_use],
        {student.pk: seat for student, seat in seats if seat.table_id in in_use},
    )


def _open_seats(tables: list[GameSession]) -> dict[int | None, list[Seat]]:
    """Each child's seats, except where the teacher has closed the game to them."""
    seats = [seat for table in tables for seat in table.seating]
    closed = {
        seat: seat.assignment_id for seat in seats if seat.assignment and seat.assignment.closed_at
    }
    more_time = {
        (each.assignment_id, each.student_id)
        for each in Adjustment.objects.filter(assignment__in=closed.values())
        if each.gives_time(timezone.now())
    }
    by_child = defaultdict(list)
    for seat in seats:
        if seat not in closed or (closed[seat], seat.player_id) in more_time:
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
