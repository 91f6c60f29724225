"""A child's games, as lists show them."""

from typing import Any

from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from classroom.people.models import Student
from games.engine.game import Outcome
from games.engine.skills import SKILLS
from games.tables.models import GameSession, Seat
from games.tables.models.session import game_choices

# Not so in a game where the site did the arithmetic.
_SHOWS_SKILL = Q(answers_asked__gt=0) | Q(mark_total__isnull=False)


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
    """For each game that they have finished."""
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
