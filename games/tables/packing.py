"""Packing games that are over, and reading moves and answers whether or not they are packed."""

import logging
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone

from games import live

from .models import Answer, GameSession, Move, Pack, Seat
from .models.packs import Contents, as_columns, as_rows

logger = logging.getLogger(__name__)

Row = TypeVar("Row", Move, Answer)

# The half day has a morning's games packed at night.
PACKED_AFTER = timedelta(days=1.5)
SEAT_FIELDS = ("table", "number", "move_count")  # all that reading needs of a seat
_TABLES_AT_ONCE, _SEATS_AT_ONCE = 20, 200
_SECONDS_BETWEEN_REPORTS = 60


def moves_at(seats: Iterable[Seat]) -> list[Move]:
    """Table by table, each table's in the order in which they were made."""
    return sorted(_rows_at(Move, "moves", seats), key=attrgetter("seat.table_id"))


def answers_at(seats: Iterable[Seat]) -> Iterator[Answer]:
    """Seat by seat, each seat's in the order in which they were given."""
    remaining = iter(seats)
    while some := list(islice(remaining, _SEATS_AT_ONCE)):
        yield from sorted(_rows_at(Answer, "answers", some), key=attrgetter("seat_id", "number"))


def count_answers(seats: QuerySet[Seat]) -> int:
    """A game that is packed counts whole."""
    packs = Pack.objects.filter(table__in=seats.values("table"))
    packed = packs.aggregate(count=Sum("answer_count", default=0))["count"]
    return int(packed + Answer.objects.filter(seat__in=seats.values("pk")).count())


def _rows_at(model: type[Row], part: str, seats: Iterable[Seat]) -> list[Row]:
    by_id = {seat.pk: seat for seat in seats}
    # Rows before packs, so that a game which is packed in between is found exactly once.
    rows = list(model.objects.filter(seat__in=by_id).order_by("pk"))
    found = {row.seat_id for row in rows}
    others = {
        (seat.table_id, seat.number): pk
        for pk, seat in by_id.items()
        if seat.move_count and pk not in found
    }
    for pack in Pack.objects.filter(pk__in={table for table, _number in others}):
        for fields in as_rows(getattr(pack.contents, part)):
            if pk := others.get((pack.pk, fields.pop("seat"))):
                rows.append(model(seat_id=pk, **fields))
    for row in rows:
        row.seat = by_id[row.seat_id]
    return rows


def pack_old_games() -> None:
    """A few at a time, so that play goes on meanwhile and a kill loses nothing."""
    # The moves are few beside the years of games, so the search starts from them.
    seats = Seat.objects.filter(
        pk__in=Move.objects.filter(number=1).values("seat"),
        table__finished_at__lt=timezone.now() - PACKED_AFTER,
    )
    # A child's packs lie side by side, so that erasing the child frees whole pages.
    by_player = seats.order_by(F("player").asc(nulls_last=True), "table")
    ids = list(dict.fromkeys(by_player.values_list("table", flat=True)))
    told_at = time.monotonic()
    for first in range(0, len(ids), _TABLES_AT_ONCE):
        pack(ids[first : first + _TABLES_AT_ONCE])
        if time.monotonic() > told_at + _SECONDS_BETWEEN_REPORTS:
            logger.info("Packed %d of %d old games. It is safe to stop.", first, len(ids))
            told_at = time.monotonic()


def pack(table_ids: Sequence[int]) -> None:
    """A table that changes meanwhile is left for another time."""
    tables = GameSession.objects.filter(pk__in=table_ids, finished_at__isnull=False, pack=None)
    read = tables.only("revision", "state", "dealt").in_bulk()
    moves, answers = _by_table(Move, read), _by_table(Answer, read)
    packs = [Pack(table=read[pk]) for pk in table_ids if pk in read]
    for one in packs:
        one.contents = Contents(
            one.table.state, one.table.dealt, as_columns(moves[one.pk]), as_columns(answers[one.pk])
        )
    with live.giving_way(), transaction.atomic():
        locked = GameSession.objects.filter(pk__in=read).select_for_update(no_key=True)
        now = dict(locked.order_by("pk").values_list("pk", "revision"))
        made = Pack.objects.bulk_create(
            one for one in packs if now.get(one.pk) == one.table.revision
        )
        ids = {one.pk for one in made}
        # Setting the id makes SQLite delete and insert the row, and so merge the emptied pages.
        GameSession.objects.filter(pk__in=ids).update(
            id=F("id"), state={}, dealt=None, revision=F("revision") + 1
        )
        for model in (Move, Answer):
            model.objects.filter(seat__in=Seat.objects.filter(table__in=ids)).delete()


def _by_table(model: type[Row], table_ids: Collection[int]) -> dict[int, list[dict[str, Any]]]:
    """Each row has its seat's number in place of its own id and the seat's."""
    names: list[str] = [
        field.name for field in model._meta.concrete_fields if field.name not in ("id", "seat")
    ]
    rows = model.objects.filter(seat__table__in=table_ids).order_by("pk")
    by_table = defaultdict(list)
    for table, *values in rows.values_list("seat__table", "seat__number", *names):
        by_table[table].append(dict(zip(["seat", *names], values, strict=True)))
    return by_table


def erase_answers(seats: Sequence[Seat]) -> None:
    """One player's, whose tables the caller has locked."""
    Answer.objects.filter(seat__in=seats).delete()
    erased = {seat.table_id: seat.number for seat in seats}
    for pack in Pack.objects.filter(pk__in=erased):
        contents = pack.contents
        kept = [row for row in as_rows(contents.answers) if row["seat"] != erased[pack.pk]]
        contents.answers = as_columns(kept)
        pack.contents = contents
        pack.save()
