"""Assignments for tests, and games with chosen scores."""

from datetime import timedelta

from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from games.tables import play
from games.tables.models import GameSession, Seat

# One round of Beat the Dealer is the shortest whole game.
SHORT = {"game": "beat-the-dealer", "options": {"rounds": 1}}


def make_assignment(school_class, **fields):
    opens_at = timezone.now() - timedelta(days=30)
    defaults = {"title": "Practice", "opens_at": opens_at, **SHORT}
    return Assignment.objects.create(school_class=school_class, **defaults | fields)


def seat_together(assignment, *students):
    users = [student.user for student in students]
    return opening.open_assigned(assignment, opening.seats_for(users, 2, "easy"))


def record_game(assignment, student, score, *, finished_at=None, **fields):
    """A game that is over, with its score set directly. Returns the child's seat."""
    table = seat_together(assignment, student)
    play.end_table(table)
    if finished_at:
        GameSession.objects.filter(pk=table.pk).update(finished_at=finished_at)
    seats = Seat.objects.filter(table=table, player=student.pk)
    seats.update(score=score, **fields)
    return seats.get()
