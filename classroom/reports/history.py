"""The games that insight is drawn from: all that children played, in any class, unless set aside.

A teacher's trial is never among them, since no child sat at it. Nor is daily practice, which has
pages of its own: it holds every child at about the same accuracy, and would crowd out the rest.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import OuterRef, Prefetch, Q, QuerySet, Subquery, Window
from django.db.models.functions import Coalesce, RowNumber
from django.utils.translation import gettext

from classroom.people.models import Student
from games.engine.game import Outcome
from games.engine.skills import SKILLS
from games.tables import scores
from games.tables.models import Answer, GameSession, Seat

# Counted in games rather than days, so that a holiday or an absence empties no page.
RECENT_GAMES = 10


class Played(NamedTuple):
    seat_id: int
    student_id: int
    played_at: datetime
    score: float | None
    outcome: str
    asked: int
    right: int
    mark_total: float | None
    turns: int
    skill: str = ""
    step: int | None = None
    focus: str = ""
    unmarked_turns: int = 0

    @property
    def shows_skill(self) -> bool:
        return bool(self.asked) or self.mark_total is not None


class Terms(NamedTuple):
    """What a game was played with. Its assignment may have been edited since."""

    game: str
    options: dict[str, Any]
    assignment_id: int | None


@dataclass(frozen=True)
class Totals:
    games: int
    wins: int
    asked: int
    right: int
    accuracy: float | None
    best_play: float | None


def seats_of(students: Iterable[Student]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player__in=[student.pk for student in students], is_daily=False)
    return seats.filter(set_aside=False, move_count__gt=0)


def games_of(students: Iterable[Student]) -> list[Played]:
    """Newest first, and unfinished ones too."""
    return _played(seats_of(students))


def recent_games_of(students: Iterable[Student]) -> list[Played]:
    """As `recent(games_of(students))`, without reading the year's other games."""
    seats = seats_of(students).filter(Q(answers_asked__gt=0) | Q(mark_total__isnull=False))
    place = Window(RowNumber(), partition_by="player", order_by=("-active_at", "-pk"))
    return recent(_played(seats.alias(place=place).filter(place__lte=RECENT_GAMES)))


def _played(seats: QuerySet[Seat]) -> list[Played]:
    """Joining their wide tables would triple the time."""
    rows = seats.values_list(
        "pk",
        "player",
        "active_at",
        "score",
        "outcome",
        "answers_asked",
        "answers_right",
        "mark_total",
        "own_turns",
        "skill",
        "step",
        "focus",
        "unmarked_turns",
    )
    games = map(Played._make, rows)
    return sorted(games, key=lambda game: (game.played_at, game.seat_id), reverse=True)


def answers_in(games: Iterable[Played]) -> QuerySet[Answer]:
    seats = Seat.objects.filter(pk__in=[game.seat_id for game in games])
    return Answer.objects.asked().filter(seat__among=seats.values("pk"))


def all_answers_of(students: Iterable[Student]) -> QuerySet[Answer]:
    """Those in `games_of(students)`. A year's games are too many to name one by one."""
    return Answer.objects.asked().filter(seat__among=seats_of(students).values("pk"))


def by_student(games: Iterable[Played]) -> defaultdict[int, list[Played]]:
    grouped = defaultdict(list)
    for game in games:
        grouped[game.student_id].append(game)
    return grouped


def recent(games: Iterable[Played]) -> list[Played]:
    """Each child's latest games, leaving out those in which the site did the arithmetic."""
    grouped = by_student(game for game in games if game.shows_skill)
    return [game for own in grouped.values() for game in own[:RECENT_GAMES]]


def terms_of(games: Iterable[Played]) -> dict[int, Terms]:
    """By seat."""
    seats = Seat.objects.filter(pk__in=[game.seat_id for game in games])
    rows = seats.values_list("pk", "table__game", "table__options", "assignment")
    return {row[0]: Terms(*row[1:]) for row in rows}


def totals(games: Sequence[Played]) -> Totals:
    asked, right = sum(game.asked for game in games), sum(game.right for game in games)
    marked = [game for game in games if game.mark_total is not None]
    mark_total = sum(game.mark_total or 0 for game in marked) if marked else None
    counted = [game for game in games if game.score is not None]
    return Totals(
        games=len(counted),
        wins=sum(game.outcome == Outcome.WON for game in counted),
        asked=asked,
        right=right,
        accuracy=scores.accuracy(right, asked),
        best_play=scores.best_play(
            mark_total, sum(game.turns - game.unmarked_turns for game in marked)
        ),
    )


def listed(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Seats as a list of games shows them: newest first, and without any game's cards."""
    tables = GameSession.objects.select_related(
        "class_game__assignment", "class_game__school_class"
    )
    finished_at = GameSession.objects.filter(pk=OuterRef("table")).values("finished_at")
    # Neither is joined, since a join would read the table of every seat that is counted or sorted.
    return (
        seats.annotate(played_at=Coalesce(Subquery(finished_at), "active_at"))
        .prefetch_related("assignment", Prefetch("table", tables.defer("state", "seed", "dealt")))
        .order_by("-active_at", "-pk")
    )


def skill_name(key: str) -> str:
    return gettext(SKILLS[key].name) if key else ""


def title_of(seat: Seat) -> str:
    """The game, with the skill that this seat was dealt for."""
    return f"{seat.table.title}: {skill_name(seat.skill)}" if seat.skill else seat.table.title
