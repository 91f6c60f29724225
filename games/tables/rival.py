"""Reads the recent play of the people at a table, which the matched computer keeps pace with."""

from collections.abc import Iterable
from fractions import Fraction

from django.db import connection

from games.engine.game import Outcome
from games.engine.rival import MATCHED, REMEMBERED, PastPlay, Record

from .models import GameSession, Seat, Turn

_ANSWERS_FOR_ACCURACY = 40

# A move waits for these at each of the computer's turns, and the ORM would treble that wait.
# Daily practice goes from skill to skill at much the same difficulty, so its games are all alike.
_THEIRS = """
    FROM tables_seat seat JOIN tables_gamesession game ON game.id = seat.table_id
    WHERE seat.player_id = %s AND NOT seat.set_aside AND game.game = %s AND seat.turn_count > 0
    AND (seat.skill = %s OR (seat.is_daily AND %s))
    ORDER BY seat.table_id DESC"""
_OTHER = "SELECT 1 FROM tables_seat other WHERE other.table_id = game.id AND other.id != seat.id"
_GAMES = f"""
    SELECT seat.answers_right, seat.answers_asked,
        seat.outcome != '' AND EXISTS (
            {_OTHER} AND other.kind = '{Seat.Kind.COMPUTER}' AND other.strength = '{MATCHED}'
        ),
        seat.outcome = '{Outcome.WON}' AND NOT EXISTS (
            {_OTHER} AND other.outcome = '{Outcome.WON}'
        )
    {_THEIRS} LIMIT {REMEMBERED}"""
# The latest games hold enough turns. Otherwise the whole year's would be read and sorted.
_PLAYS = f"""
    SELECT achieved, best, mark FROM tables_turn
    WHERE seat_id IN (SELECT seat.id {_THEIRS} LIMIT {REMEMBERED})
    ORDER BY id DESC LIMIT {REMEMBERED}"""


def record_at(table: GameSession, unsaved: Iterable[Turn] = ()) -> Record:
    """The latest turns and games of each person here, at this game and their own skill."""
    plays = [(turn.achieved, turn.best, turn.mark) for turn in unsaved]
    games: list[tuple[int, int, bool, bool]] = []
    with connection.cursor() as cursor:
        for seat in table.seating:
            if seat.player_id:
                theirs = (seat.player_id, table.game, seat.skill, seat.is_daily)
                cursor.execute(_PLAYS, theirs)
                plays += cursor.fetchall()
                cursor.execute(_GAMES, theirs)
                games += cursor.fetchall()
    right = asked = 0
    for more_right, more_asked, _matched, _won in games:
        if asked < _ANSWERS_FOR_ACCURACY:
            right, asked = right + more_right, asked + more_asked
    return Record(
        tuple(
            PastPlay(Fraction(achieved), Fraction(best), 1 if mark is None else mark)
            for achieved, best, mark in plays
        ),
        tuple(bool(won) for _right, _asked, matched, won in games if matched),
        right / asked if asked else None,
    )
