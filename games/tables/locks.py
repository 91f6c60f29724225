"""Row locks, held until the transaction ends. On SQLite the transaction itself is the lock."""

from django.db.models import Model, QuerySet
from django.http import Http404

from .models import GameSession, Seat


def lock_rows(rows: QuerySet) -> None:
    # One order for everybody, so that two callers cannot deadlock.
    list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def lock_row(row: Model) -> None:
    """Lock a row that was read earlier. If it has since been deleted, it is not found after all."""
    rows = row._meta.model._default_manager.filter(pk=row.pk)
    if not rows.select_for_update(no_key=True).order_by().values_list("pk"):
        raise Http404


def lock_games(tables: QuerySet[GameSession]) -> None:
    """A move locks its table and seats before it touches a topic, so others must do the same."""
    lock_rows(GameSession.objects.filter(pk__in=tables.values("pk")))
    lock_rows(Seat.objects.filter(table__in=tables.values("pk")))
