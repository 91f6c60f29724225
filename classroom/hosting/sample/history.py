"""Playing the sample class's games for real, and then moving them into the past."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from games.tables.draft import Draft
from games.tables.models import Answer, GameSession, Move, Seat, Turn

from .child import SampleChild

GAME_LENGTH = timedelta(minutes=8)


def play_game(
    assignment: Assignment,
    children: Sequence[SampleChild],
    began_at: datetime,
    practice: float,
    *,
    stop_after: int | None = None,
) -> None:
    """One game, against the computer or together. It is left unfinished at `stop_after` turns.

    `practice` is the ability that the children have gained by then.
    """
    if len(children) == 1:
        table = opening.start(assignment, children[0].student)
    else:
        users = [child.student.user for child in children]
        seats = opening.seats_for(users, assignment.seats, assignment.computer_strength)
        table = opening.open_assigned(assignment, seats)
    draft = Draft(table)  # Saved once, and not move by move, so that the demo starts soon.
    while not table.is_over and table.seating[0].turn_count != stop_after:
        seat = table.seating[min(table.engine.waiting_on(table.position))]
        turn = seat.turn_count
        for move in children[seat.number].moves(table, seat.number, practice):
            draft.apply(seat, move)
            draft.settle()
            if seat.turn_count != turn:
                break
    table.revision += 1
    table.save()
    draft.save_seats()
    draft.save_records()
    _move_back(table, began_at)


def _move_back(table: GameSession, began_at: datetime) -> None:
    ended_at = began_at + GAME_LENGTH
    earlier = timezone.now() - ended_at
    Move.objects.filter(seat__table=table).update(made_at=F("made_at") - earlier)
    Turn.objects.filter(seat__table=table).update(ended_at=F("ended_at") - earlier)
    Answer.objects.filter(seat__table=table).update(answered_at=F("answered_at") - earlier)
    Seat.objects.filter(table=table).update(active_at=ended_at)
    GameSession.objects.filter(pk=table.pk).update(
        created_at=began_at, finished_at=ended_at if table.is_over else None
    )
