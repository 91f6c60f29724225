"""Tables as the class sees them from outside: who sits there, and nothing of the cards."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from games.tables.models import GameSession, Seat


def unfinished_tables(**conditions: object) -> list[GameSession]:
    """The matching tables, oldest first, in one query that leaves their state behind.

    Each comes with its `seating`, and each seat with its player and assignment.
    """
    # Begun from these few, and not from all that the class has played in a year.
    unfinished = GameSession.objects.filter(finished_at=None)
    matching = unfinished.filter(
        Exists(GameSession.objects.filter(pk=OuterRef("pk"), **conditions))
    )
    seats = (
        Seat.objects.filter(table__among=matching.values("pk"))
        .select_related("table", "player", "assignment")
        .defer("table__state", "table__options", "table__deal", "table__dealt")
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
