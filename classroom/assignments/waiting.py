"""Bringing together the children who are waiting for the same game."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from classroom.people import calls
from classroom.people.models import Student
from games.tables import play
from games.tables.host import Unavailable
from games.tables.locks import lock_games, lock_rows
from games.tables.models import GameSession, Seat

from .opening import Plan

# Children who have tapped "Play again" wait this long for their own partners before they pair up.
_PARTNERS_FIRST = timedelta(seconds=30)


def joinable(waiting: list[GameSession], here: set[int]) -> list[GameSession]:
    """Where one of the children who are `here` is really waiting."""
    return [table for table in waiting if here & present_at(table)]


def present_at(table: GameSession) -> set[int]:
    there = (seat for seat in table.seating if seat.is_present and not seat.has_stopped_waiting)
    return {seat.player_id for seat in there if seat.player_id}


def waiting_for(plan: Plan) -> list[GameSession]:
    """The tables, oldest first, at which classmates are waiting for such a game."""
    tables = GameSession.objects.filter(
        status=GameSession.Status.WAITING,
        game=plan.game,
        class_game__school_class=plan.school_class,
        class_game__purpose=plan.purpose,
        class_game__assignment=plan.assignment,
    )
    alike = [
        table for table in tables.order_by("pk") if plan.assignment or table.options == plan.options
    ]
    return joinable(alike, set(plan.school_class.students.signed_in().values_list("pk", flat=True)))


def sit_at_fullest(
    tables: list[GameSession],
    newcomer: Seat,
    friends: Collection[int] = (),
) -> GameSession | None:
    """A table with one of the `friends` comes before a fuller one."""

    def appeal(table: GameSession) -> tuple[bool, int]:
        present = present_at(table)
        return not present.isdisjoint(friends), len(present)

    for listed in sorted(tables, key=appeal, reverse=True):
        table = GameSession.objects.get(pk=listed.pk)
        try:
            play.sit(table, newcomer)
        except Unavailable:  # Its players have just started with the computer, or left.
            continue
        return table
    return None


def gather(table: GameSession) -> None:
    """Move those who wait here to classmates who are waiting too, if there is room for them all."""
    game = table.class_game
    if game.school_class is None:
        return
    plan = Plan(game.school_class, game.purpose, table.game, table.options, [], game.assignment)
    table.reload()
    if other := next((found for found in waiting_for(plan) if _can_move(table, found)), None):
        with transaction.atomic():
            _move(table, other)
            game.school_class.touch()


def _can_move(table: GameSession, other: GameSession) -> bool:
    both, movers = (table, other), present_at(table)
    if table == other or any(either.status != GameSession.Status.WAITING for either in both):
        return False
    lately = timezone.now() - _PARTNERS_FIRST
    if all(either.rematch_of_id for either in both) and any(
        either.created_at > lately for either in both
    ):
        return False
    return 0 < len(movers) <= sum(seat.kind == Seat.Kind.OPEN for seat in other.seating)


def _move(table: GameSession, other: GameSession) -> None:
    movers = present_at(table)
    lock_rows(Student.objects.filter(pk__in=movers))
    lock_games(GameSession.objects.filter(pk__in=[table.pk, other.pk]))
    table.reload()
    other.reload()
    if present_at(table) != movers or not _can_move(table, other):
        return
    play.end_table(table)
    for seat in table.seating:
        if seat.player_id in movers:
            play.sit(other, seat)
    calls.call(movers, other.pk)
