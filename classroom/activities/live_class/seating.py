"""The teacher seating the whole class at once."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from operator import attrgetter
from statistics import fmean

from django.db import transaction
from django.db.models import Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.people import calls
from classroom.people.models import Class
from games.engine.refusals import Refusal
from games.tables import play, presence
from games.tables.host import Unavailable
from games.tables.locks import lock_games
from games.tables.models import GameSession, Seat

from . import pairing
from .roll import Roll, players_at

Status = GameSession.Status

_SCORES_AVERAGED = 10
_TABLES_REMEMBERED = 3
_REMEMBERED_FOR = timedelta(days=60)


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """What the teacher has chosen in the preview."""

    present: Collection[int]
    method: pairing.Method = pairing.Method.RANDOM
    # The plan that the teacher has seen. It is kept as far as those present allow.
    plan: pairing.Plan | None = None
    # The games under way that the teacher has chosen to end. Naming them makes a second press
    # harmless, since it cannot end the games that the first one began.
    ending: Collection[int] = ()


class Seating:
    """What starting the tables would do. Working it out changes nothing."""

    def __init__(self, assignment: Assignment, roll: Roll, wishes: Wishes) -> None:
        self.present = roll.students.keys() & set(wishes.present)
        self.under_way = roll.tables_of(self.present, Status.PLAYING)
        self.resumed = [table for table in self.under_way if table.pk not in wishes.ending]
        self.ended = [table for table in self.under_way if table.pk in wishes.ending]
        self.ended += roll.tables_of(self.present, Status.WAITING)
        here = self.present | roll.signed_in
        self.absent_seats = [
            seat
            for table in self.resumed
            for seat in table.seating
            if seat.player_id and seat.player_id not in here
        ]
        free = self.present - players_at(self.resumed)
        self.plan = pairing.amend(
            wishes.plan or [],
            free,
            assignment.seats,
            wishes.method,
            _recent_history(assignment.school_class, free),
            secrets.token_hex(),
        )


@transaction.atomic
def seat_everyone(
    assignment: Assignment, wishes: Wishes, others: Sequence[Assignment] = ()
) -> Seating:
    """Start the tables, and call each child who is present to theirs."""
    assignments = sorted([assignment, *others], key=attrgetter("pk"))
    for to_lock in assignments:
        to_lock.lock()
    opening.lock(assignment.school_class.students.all())
    lock_games(GameSession.objects.filter(finished_at=None, seats__assignment__in=assignments))
    roll = Roll(assignment, others)
    seating = Seating(assignment, roll, wishes)

    for table in GameSession.objects.filter(pk__in=[table.pk for table in seating.ended]):
        play.end_table(table)
    for seat in seating.absent_seats:
        # Refused where only stand-ins would be left, or the last one has just finished the game.
        with suppress(Refusal, Unavailable):
            table = GameSession.objects.get(pk=seat.table_id)
            play.hand_over(table, seat.number, only_if_idle=False)
    presence.restart_clocks(Seat.objects.filter(table__in=seating.resumed))

    tables = list(seating.resumed)
    for children in seating.plan:
        players = {roll.students[child].user: roll.assignments[child] for child in children}
        tables.append(opening.open_together(players, assignment.seats))
    for table in tables:
        calls.call(players_at([table]) & seating.present, table.pk)
    assignment.school_class.touch()
    return seating


def _recent_history(school_class: Class, children: Collection[int]) -> pairing.History:
    """What pairing needs to know of the games that the class has played."""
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
    return pairing.History(_mean_scores(children), partners, had_computer)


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


def _mean_scores(children: Collection[int]) -> dict[int, float]:
    latest = (
        Seat.objects.counted()
        .filter(player__in=children)
        .annotate(age=Window(RowNumber(), partition_by="player", order_by="-table_id"))
        .filter(age__lte=_SCORES_AVERAGED)
    )
    scores = defaultdict(list)
    for player, score in latest.values_list("player", "score"):
        scores[player].append(score or 0)
    return {player: fmean(recent) for player, recent in scores.items()}
