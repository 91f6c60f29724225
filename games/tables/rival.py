"""Reads the recent play of the people at a table, which the matched computer keeps pace with."""

from collections.abc import Iterable
from fractions import Fraction

from django.db import connection

from games.engine.game import Outcome
from games.engine.rival import MATCHED, REMEMBERED, PastPlay, Record

from .models import GameSession, Seat, Turn

# A move waits for these at each of the computer's turns, and the ORM would treble that wait.
_THEIRS = """
    FROM tables_seat seat JOIN tables_gamesession game ON game.id = seat.table_id
    WHERE seat.player_id = %s AND seat.skill = %s AND NOT seat.set_aside AND game.game = %s"""
# The latest games hold enough turns. Otherwise the whole year's would be read and sorted.
_PLAYS = f"""
    SELECT achieved, best FROM tables_turn WHERE seat_id IN (
        SELECT seat.id {_THEIRS} AND seat.turn_count > 0 ORDER BY seat.id DESC LIMIT {REMEMBERED}
    ) ORDER BY id DESC LIMIT {REMEMBERED}"""
_OUTCOMES = f"""
    SELECT seat.outcome {_THEIRS} AND EXISTS (
        SELECT 1 FROM tables_seat rival WHERE rival.table_id = seat.table_id
        AND rival.kind = '{Seat.Kind.COMPUTER}' AND rival.strength = '{MATCHED}'
        AND '{Outcome.LOST}' IN (seat.outcome, rival.outcome)
    ) ORDER BY seat.id DESC LIMIT {REMEMBERED}"""


def record_at(table: GameSession, unsaved: Iterable[Turn] = ()) -> Record:
    """The latest turns and games of each person here, at this game and their own skill."""
    plays = [(turn.achieved, turn.best) for turn in unsaved]
    outcomes: list[str] = []
    with connection.cursor() as cursor:
        for seat in table.seating:
            if seat.player_id:
                theirs = (seat.player_id, seat.skill, table.game)
                cursor.execute(_PLAYS, theirs)
                plays += cursor.fetchall()
                cursor.execute(_OUTCOMES, theirs)
                outcomes += [outcome for [outcome] in cursor.fetchall()]
    return Record(
        tuple(PastPlay(Fraction(achieved), Fraction(best)) for achieved, best in plays),
        tuple(outcome == Outcome.WON for outcome in outcomes),
    )
