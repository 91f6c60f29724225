"""What the matched computer goes by. It is read from stored games, and never kept."""

from collections.abc import Iterable
from fractions import Fraction

from django.db.models import Exists, OuterRef, Q

from games.engine.game import Outcome
from games.engine.rival import MATCHED, REMEMBERED, PastPlay, Record

from .models import GameSession, Seat, Turn


def record_at(table: GameSession, unsaved: Iterable[Turn] = ()) -> Record:
    """The latest turns and games of each person here, at this game and their own skill."""
    plays = [(turn.achieved, turn.best) for turn in unsaved]
    outcomes: list[str] = []
    rivals = Seat.objects.filter(table=OuterRef("table"), kind=Seat.Kind.COMPUTER, level=MATCHED)
    decided = Q(outcome=Outcome.LOST) | Exists(rivals.filter(outcome=Outcome.LOST))
    for seat in table.seating:
        if not seat.player_id:
            continue
        theirs = Seat.objects.filter(
            player=seat.player_id, table__game=table.game, skill=seat.skill, set_aside=False
        )
        turns = Turn.objects.filter(seat__in=theirs).order_by("-pk")
        plays += turns.values_list("achieved", "best")[:REMEMBERED]
        games = theirs.filter(Exists(rivals), decided).order_by("-pk")
        outcomes += games.values_list("outcome", flat=True)[:REMEMBERED]
    return Record(
        tuple(PastPlay(Fraction(achieved), Fraction(best)) for achieved, best in plays),
        tuple(outcome == Outcome.WON for outcome in outcomes),
    )
