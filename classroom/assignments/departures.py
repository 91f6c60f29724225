"""What becomes of games and grades when children leave a class, or the class itself is deleted."""

from collections.abc import Sequence

from django.dispatch import Signal, receiver
from django.utils import timezone

from classroom.people import signals
from classroom.people.models import Class, Student
from games.tables import play
from games.tables.locks import lock_games
from games.tables.models import GameSession, Seat

from .models import Assignment, ClassGame

# With `school_class`, which is about to be deleted, and the `remnant` that keeps its grades.
remnant_made = Signal()


@receiver(signals.students_moved)
def _leave_tables(students: Sequence[Student], **kwargs: object) -> None:
    seats = Seat.objects.unfinished().filter(player__in=[student.pk for student in students])
    lock_games(GameSession.objects.filter(seats__in=seats))
    for table_id, number in list(seats.values_list("table", "number")):
        _leave(GameSession.objects.get(pk=table_id), number)


def _leave(table: GameSession, number: int) -> None:
    """Classmates go on without the child. A game that nobody could come back to is ended."""
    others = [seat for seat in table.seating if seat.player_id and seat.number != number]
    if table.status == GameSession.Status.WAITING:
        play.stand_up(table, number)
    elif any(not seat.stand_in for seat in others):
        play.hand_over(table, number, only_if_idle=False)
    elif others or _stays_with_the_class(table):
        play.end_table(table)


def _stays_with_the_class(table: GameSession) -> bool:
    """Whether the way back to it is a tile on the old class's Home."""
    game = ClassGame.objects.filter(table=table).first()
    return game is not None and bool(game.assignment_id or game.played_for.tile_resumes)


@receiver(signals.class_emptied)
def _keep_grades(school_class: Class, **kwargs: object) -> None:
    """Before a class is deleted, pass the work of children who had left it to a hidden copy."""
    assignments = school_class.assignments.all()
    kept = list(assignments.worked_on_by(assignments.children_with_work()))
    if not (kept or school_class.practice_days.exists()):
        return
    remnant = Class.objects.create(
        name=school_class.name,
        time_zone=school_class.time_zone,
        archived_at=timezone.now(),
        is_remnant=True,
    )
    ClassGame.objects.filter(table__seats__assignment__in=kept).update(school_class=remnant)
    assignments.filter(pk__in=[assignment.pk for assignment in kept]).update(school_class=remnant)
    school_class.stays.update(school_class=remnant)
    remnant_made.send(Class, school_class=school_class, remnant=remnant)


@receiver(signals.student_erased)
def _clear_remnants(**kwargs: object) -> None:
    """A remnant lasts only as long as somebody's work on it."""
    remaining = Assignment.objects.filter(school_class__is_remnant=True)
    remaining.filter(played_seats=None, adjustments=None).delete()
    Class.objects.filter(is_remnant=True, assignments=None, practice_days=None).delete()
