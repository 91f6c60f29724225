"""Where each player is: at one unfinished table at most, whose seat has no `left_at`.

The board, the lobby and stand-ins all read that, through `Seat.is_present`, `has_left` and
`patience`. Apart from a player's own move or sitting down, only this module changes it.
"""

import time
from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import live
from games.engine.registry import QUICK_GAMES

from .host import host
from .models import GameSession, Seat
from .models.session import SeatQuerySet

_SECONDS_TO_SEND = 1


@transaction.atomic
def arrive(player_ids: Collection[int], table_id: int) -> None:
    """These players are at this table or on their way to it, so at no other."""
    leave(player_ids, except_table_id=table_id)
    theirs = Seat.objects.filter(player__in=player_ids, table=table_id, left_at__isnull=False)
    _update(theirs, active_at=timezone.now(), left_at=None)


@transaction.atomic
def leave(player_ids: Collection[int], *, except_table_id: int | None = None) -> None:
    theirs = Seat.objects.unfinished().filter(player__in=player_ids, left_at=None)
    _update(theirs.exclude(table=except_table_id), left_at=timezone.now())


def mark_working(seat: Seat) -> None:
    # The others' pages may be offering a stand-in for this seat, and must stop.
    was_missed = not seat.is_present or seat.is_idle or seat.has_stopped_waiting
    with transaction.atomic():
        Seat.objects.filter(pk=seat.pk).update(active_at=timezone.now(), left_at=None)
        if seat.player_id and not seat.is_present:
            leave([seat.player_id], except_table_id=seat.table_id)
        if was_missed:
            _tell_the_others([seat.table], [seat.pk])


def mark_away(seat: Seat) -> None:
    if seat.table.is_over:
        return
    with transaction.atomic():
        if Seat.objects.filter(pk=seat.pk, left_at=None).update(left_at=timezone.now()):
            # The player's own pages hear too, since one in another tab may still be open.
            _tell_the_others([seat.table], [])


def call_in_answers(seats: SeatQuerySet) -> None:
    """Before a teacher stops play, since a quick game's page may be holding a few answers.

    Any news makes it send them. This waits for that, so it is for a slow view, and no transaction.
    """
    holding = seats.unfinished().filter(table__game__in=QUICK_GAMES, awaited=True)
    if topics := [seat.topic for seat in holding if seat.player_id and not seat.has_left]:
        live.touch(*topics)
        time.sleep(_SECONDS_TO_SEND)


def restart_clocks(seats: QuerySet[Seat]) -> None:
    """After a pause, during which nobody could have worked."""
    seats.filter(awaited=True).update(active_at=timezone.now())


def _update(seats: QuerySet[Seat], **fields: object) -> None:
    # The caller may hold a topic already, so waiting for a seat could deadlock with a move there.
    # A seat that is skipped is put right by its page, which reports coming and going.
    free = seats.select_for_update(of=["self"], no_key=True, skip_locked=True)
    if table_of := dict(free.values_list("pk", "table")):
        Seat.objects.filter(pk__in=table_of).update(**fields)
        tables = GameSession.objects.filter(pk__in=table_of.values()).defer("state")
        _tell_the_others(tables.select_related(*host().related), table_of)


def _tell_the_others(tables: Iterable[GameSession], seat_ids: Collection[int]) -> None:
    topics = []
    for table in tables:
        others = [seat for seat in table.seating if seat.player_id and seat.pk not in seat_ids]
        topics += [table.topic, *(seat.topic for seat in others), *host().topics(table)]
    live.touch(*topics)
