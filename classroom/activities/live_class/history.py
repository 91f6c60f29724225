"""What seating takes from the games that children have played."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from statistics import fmean

from django.db.models import Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.people.models import Class
from games.tables.models import Seat

from .pairing import History

_SCORES_IN_A_LEVEL = 10
_TABLES_REMEMBERED = 3
_REMEMBERED_FOR = timedelta(days=60)


def recent_history(school_class: Class, children: Collection[int]) -> History:
    partners: dict[int, list[set[int]]] = defaultdict(list)
    had_computer: dict[int, int] = {}
    for table_id, seats in _shared_games(school_class).items():
        kinds = {kind for kind, _player in seats}
        if Seat.Kind.OPEN in kinds:  # It never started.
            continue
        players = {player for _kind, player in seats if player}
        for player in players:
            if Seat.Kind.COMPUTER in kinds:
                had_computer.setdefault(player, table_id)
            if len(players) > 1 and len(partners[player]) < _TABLES_REMEMBERED:
                partners[player].append(players - {player})
    return History(_levels(children), partners, had_computer)


def _shared_games(school_class: Class) -> dict[int, list[tuple[str, int | None]]]:
    """The seats of games that were open to classmates, by table, the latest first."""
    assignments = school_class.assignments.exclude(opponents=Assignment.Opponents.COMPUTER)
    seats = Seat.objects.filter(
        table__class_game__assignment__in=assignments,
        table__created_at__gt=timezone.now() - _REMEMBERED_FOR,
    )
    tables: dict[int, list[tuple[str, int | None]]] = defaultdict(list)
    for table_id, kind, player in seats.order_by("-table").values_list("table", "kind", "player"):
        tables[table_id].append((kind, player))
    return tables


def _levels(children: Collection[int]) -> dict[int, float]:
    latest = (
        Seat.objects.counted()
        .filter(player__in=children)
        .annotate(age=Window(RowNumber(), partition_by="player", order_by="-table_id"))
        .filter(age__lte=_SCORES_IN_A_LEVEL)
    )
    scores = defaultdict(list)
    for player, score in latest.values_list("player", "score"):
        scores[player].append(score or 0)
    return {player: fmean(recent) for player, recent in scores.items()}
