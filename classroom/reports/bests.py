"""A child's personal bests, which compare them with nobody else."""

from typing import Any

from django.db.models import Count, Max, Q

from classroom.people.models import Student
from games.engine.game import Outcome
from games.tables.models import Seat
from games.tables.models.session import game_choices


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
            best_score=Max("score", filter=Q(answers_asked__gt=0) | Q(mark_total__isnull=False)),
            most_right=Max("answers_right"),
        )
    )
    by_game = {row["table__game"]: row for row in rows}
    return [
        {"key": key, "title": title, **by_game[key]}
        for key, title in game_choices()
        if key in by_game
    ]
