"""Tables as the class sees them from outside: who sits there, and nothing of the cards."""

from collections.abc import Iterable

from django.db.models import Prefetch

from games.tables.models import GameSession, Seat


def unfinished_tables(**conditions: object) -> list[GameSession]:
    """Oldest first, without their state, and with their `seating` already read."""
    tables = GameSession.objects.filter(finished_at=None, **conditions).distinct().order_by("pk")
    seats = Seat.objects.select_related("player", "assignment").order_by("number")
    seating = Prefetch("seats", seats, to_attr="seating")
    return list(tables.defer("state", "options", "deal", "dealt").prefetch_related(seating))


def players_at(tables: Iterable[GameSession]) -> set[int]:
    return {seat.player_id for table in tables for seat in table.seating if seat.player_id}
