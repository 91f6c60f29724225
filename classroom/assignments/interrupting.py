"""Taking the whole class from what it is doing, and giving it back. Lock the class first."""

from datetime import datetime, timedelta

from classroom.people import calls
from classroom.people.models import Class
from games.tables.models import Seat

from .models.class_game import PURPOSES

# One that was never ended must not take over homework, or the next day's lesson.
FORGOTTEN_AFTER = timedelta(hours=1)


def make_way(school_class: Class) -> None:
    """End whatever has the whole class now."""
    for purpose in PURPOSES.values():
        if purpose.interrupts:
            purpose.dismiss(school_class)


def interrupted_since(school_class: Class) -> datetime | None:
    times = (purpose.running_since(school_class) for purpose in PURPOSES.values())
    return next(filter(None, times), None)


def call_back(school_class: Class, since: datetime) -> None:
    """Call each child to the game that they were taken from, unless they have begun another."""
    interruptions = [key for key, purpose in PURPOSES.items() if purpose.interrupts]
    seats = Seat.objects.unfinished().filter(
        player__in=school_class.students.signed_in().values("pk"),
        active_at__gt=since - FORGOTTEN_AFTER,
    )
    seats = seats.exclude(table__class_game__purpose__in=interruptions)
    playing = seats.filter(left_at=None).values("player")
    interrupted = seats.filter(left_at__gte=since).exclude(player__in=playing)
    # A child's later rows overwrite earlier ones, which leaves the first table that they left.
    table_of = dict(interrupted.order_by("-left_at").values_list("player", "table"))
    for student_id, table_id in table_of.items():
        calls.call([student_id], table_id)
