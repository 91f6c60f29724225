"""The games that reports are drawn from: all that children played, in any class, unless set aside.

A teacher's trial is never among them, since no child sat at it. Nor is daily practice, which has
pages of its own: it holds every child at about the same accuracy, and would crowd out the rest.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery, Window
from django.db.models.functions import Coalesce, RowNumber
from django.utils.translation import gettext

from classroom.people.models import Student
from games.engine.game import Outcome
from games.engine.skills import SKILLS
from games.tables import scores
from games.tables.models import Answer, GameSession, Seat
from games.tables.models.session import game_choices

# Counted in games rather than days, so that a holiday or an absence empties no page.
RECENT_GAMES = 10
# Not so in a game where the site did the arithmetic.
_SHOWS_SKILL = Q(answers_asked__gt=0) | Q(mark_total__isnull=False)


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
    skill: str
    step: int | None
    focus: str
    unmarked_turns: int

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
    seats = seats_of(students).filter(_SHOWS_SKILL)
    place = Window(RowNumber(), partition_by="player", order_by=("-active_at", "-pk"))
    return recent(_played(seats.alias(place=place).filter(place__lte=RECENT_GAMES)))


def _played(seats: QuerySet[Seat]) -> list[Played]:
    """The seats' own columns only: a join to their tables would triple the time."""
    rows = seats.order_by("-active_at", "-pk").values_list(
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
    return list(map(Played._make, rows))


def answers_in(games: Iterable[Played]) -> QuerySet[Answer]:
    return Answer.objects.asked().filter(seat__in=[game.seat_id for game in games])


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
    """Seats as a list of games shows them, newest first."""
    finished_at = GameSession.objects.filter(pk=OuterRef("table")).values("finished_at")
    # A join would read the table of every seat that is counted or sorted, and not only a page's.
    return (
        seats.annotate(played_at=Coalesce(Subquery(finished_at), "active_at"))
        .prefetch_related("assignment", "table__class_game__school_class")
        .order_by("-active_at", "-pk")
    )


def skill_name(key: str) -> str:
    return gettext(SKILLS[key].name) if key else ""


def label_of(seat: Seat) -> str:
    """The seat's assignment, or else why the game was played."""
    return seat.table.class_game.label(seat)


def title_of(seat: Seat) -> str:
    """The game, with the skill that this seat was dealt for."""
    return f"{seat.table.title}: {skill_name(seat.skill)}" if seat.skill else seat.table.title


def personal_bests(student: Student) -> list[dict[str, Any]]:
    """For each game that they have finished. Unlike the rest here, with daily practice."""
    rows = (
        Seat.objects.counted()
        .filter(player=student.pk)
        .values("table__game")
        .annotate(
            games=Count("pk"),
            wins=Count("pk", filter=Q(outcome=Outcome.WON)),
            # Where the site kept score, finishing earned 100.
            best_score=Max("score", filter=_SHOWS_SKILL),
            most_right=Max("answers_right"),
        )
    )
    by_game = {row["table__game"]: row for row in rows}
    return [
        {"key": key, "title": title, **by_game[key]}
        for key, title in game_choices()
        if key in by_game
    ]
