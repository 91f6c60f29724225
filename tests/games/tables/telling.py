from classroom.people.models import Student
from classroom.reports.exports.answers import answer_rows
from classroom.reports.student_data import everything_on
from games.tables import packing, replay
from games.tables.models import GameSession, Seat


def all_that_games_tell():
    """Every replay, export and child's file."""
    seats = Seat.objects.filter(player__student__isnull=False)
    return (
        [(table.position, replay.story(table)) for table in GameSession.objects.order_by("pk")],
        list(answer_rows(seats)),
        packing.count_answers(Seat.objects.all()),
        [everything_on(child) | {"made_at": None} for child in Student.objects.order_by("pk")],
    )
