"""The teacher seating the whole class at once."""

import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.people import calls
from games.engine.refusals import Refusal
from games.tables import play, presence
from games.tables.host import Unavailable
from games.tables.locks import lock_games
from games.tables.models import GameSession, Seat

from . import pairing
from .history import recent_history
from .roll import Roll
from .tables import players_at

Status = GameSession.Status


@dataclass(frozen=True, kw_only=True)
class Wishes:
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
            recent_history(assignment.school_class, free),
            secrets.token_hex(),
        )


@transaction.atomic
def seat_everyone(
    assignment: Assignment, wishes: Wishes, others: Sequence[Assignment] = ()
) -> Seating:
    """Start the tables, and call each child who is present to theirs."""
    every = sorted([assignment, *others], key=lambda each: each.pk)
    for each in every:
        each.lock()
    opening.lock(assignment.school_class.students.all())
    unfinished = GameSession.objects.filter(status__in=GameSession.UNFINISHED)
    lock_games(unfinished.filter(seats__assignment__in=every))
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
