"""Tables as the class sees them from outside: who sits there, and nothing of the cards."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Subquery
from django.db.models.functions import Coalesce

from classroom.assignments.models import SEAT_ASSIGNMENT, Assignment
from games.tables.models import GameSession, Seat


def unfinished_tables(**conditions: object) -> list[GameSession]:
    """The matching tables, oldest first, in one query that leaves their state behind.

    Each comes with its `seating`, and each seat with the `assignment_title` it is played for
    and, if that is closed, its id as `closed_assignment`.
    """
    # Begun from these few, and not from all that the class has played in a year.
    unfinished = GameSession.objects.filter(finished_at=None)
    matching = unfinished.filter(
        Exists(GameSession.objects.filter(pk=OuterRef("pk"), **conditions))
    )
    closed = Assignment.objects.filter(pk=OuterRef("toward"), closed_at__isnull=False)
    title = Coalesce("own_assignment__assignment__title", "table__class_game__assignment__title")
    seats = (
        Seat.objects.filter(table__among=matching.values("pk"))
        .select_related("table", "player")
        .defer("table__state", "table__options", "table__deal", "table__dealt")
        .annotate(toward=SEAT_ASSIGNMENT, assignment_title=title)
        .annotate(closed_assignment=Subquery(closed.order_by().values("pk")))
        .order_by("table", "number")
    )
    tables: dict[int, GameSession] = {}
    for seat in seats:
        if seat.table_id not in tables:
            tables[seat.table_id] = seat.table
            seat.table.seating = []
        seat.table = tables[seat.table_id]
        seat.table.seating.append(seat)
    return list(tables.values())


def players_at(tables: Iterable[GameSession]) -> set[int]:
    return {seat.player_id for table in tables for seat in table.seating if seat.player_id}
