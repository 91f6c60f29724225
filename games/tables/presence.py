"""Signs of life from a seat, which decide whether classmates may hand it to a stand-in."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import live

from .host import host
from .models import Seat


def mark_working(seat: Seat) -> None:
    # The others may have been offered a stand-in, and that offer must go.
    was_missed = seat.left_at is not None or seat.is_idle
    with transaction.atomic():
        Seat.objects.filter(pk=seat.pk).update(active_at=timezone.now(), left_at=None)
        if was_missed:
            _tell_the_others(seat)


def mark_away(seat: Seat) -> None:
    if seat.table.is_over:
        return
    with transaction.atomic():
        Seat.objects.filter(pk=seat.pk).update(left_at=timezone.now())
        _tell_the_others(seat)


def restart_clocks(seats: QuerySet[Seat]) -> None:
    """After a pause, during which nobody could have worked."""
    seats.filter(awaited=True).update(active_at=timezone.now())


def _tell_the_others(seat: Seat) -> None:
    table = seat.table
    others = [other.topic for other in table.seating if other.player_id and other is not seat]
    live.touch(table.topic, *others, *host().topics(table))
