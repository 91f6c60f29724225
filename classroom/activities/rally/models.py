import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import models
from django.utils import timezone

from classroom.assignments.interrupting import FORGOTTEN_AFTER
from classroom.people.models import Class, Student
from games.tables.models import GameSession

from .timetable import ROUNDS, Moment, Phase, moment_at

# The key of a rally's hands among the purposes of a game.
PURPOSE = "rally"

SECONDS_FOR_A_POINT = 3
# Any longer between two tries, and the child was doing something else.
LONGEST_TRY = 45
_LATELY = 6  # tries


def _new_seed() -> str:
    return secrets.token_hex(8)


class Rally(models.Model):
    """A class's latest. Only the clock moves it on, so it needs no process to keep it going."""

    school_class = models.OneToOneField(
        Class, primary_key=True, on_delete=models.CASCADE, related_name="rally"
    )
    in_teams = models.BooleanField()
    seed = models.CharField(max_length=16, default=_new_seed)
    began_at = models.DateTimeField(default=timezone.now)
    paused_at = models.DateTimeField(null=True, blank=True)
    paused_for = models.DurationField(default=timedelta)
    ended_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Rally {self.pk}"

    @property
    def moment(self) -> Moment:
        now = timezone.now()
        clock = (self.paused_at or self.ended_at or now) - self.began_at - self.paused_for
        moment = moment_at(clock.total_seconds())
        is_over = self.ended_at or now - self.began_at > FORGOTTEN_AFTER
        return moment._replace(phase=Phase.OVER) if is_over else moment

    @property
    def is_running(self) -> bool:
        return self.moment.phase is not Phase.OVER

    def has_dealt(self, hand: GameSession) -> bool:
        """Hands of an earlier rally, or of a child's former class, may still be open."""
        return hand.class_game.school_class_id == self.pk and hand.created_at >= self.began_at


class Player(models.Model):
    class Call(models.TextChoices):
        HIGHER = "h"
        LOWER = "l"

    rally = models.ForeignKey(
        Rally, on_delete=models.CASCADE, related_name="players", db_index=False
    )
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="+")
    side = models.PositiveSmallIntegerField()
    points = models.FloatField(default=0)
    right = models.PositiveSmallIntegerField(default=0)
    # In seconds of play: how many their tries have taken, and when the last one came.
    tried_for = models.FloatField(default=0)
    tried_at = models.FloatField(default=0)
    lately = models.CharField(max_length=_LATELY, blank=True)  # 1 for right, and 0 for any other
    calls = models.CharField(max_length=ROUNDS, default="-" * ROUNDS)  # a `Call` for each round

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rally", "student"], name="one_player_per_child")
        ]

    def __str__(self) -> str:
        return f"Player {self.student_id}"

    def earn(self, tries: Sequence[bool], played: float, weight: float = 1) -> None:
        """Score first tries that have come in together, after `played` seconds of play.

        A right one is worth the time since the try before. So speed brings nothing, and a slow
        child brings as much as a quick one. It is worth nothing while most tries are wrong.
        """
        each = min(max(played - self.tried_at, 0) / len(tries), LONGEST_TRY)
        for is_right in tries:
            self.lately = f"{self.lately}{is_right:d}"[-_LATELY:]
            self.tried_for += each
            if is_right and 2 * self.lately.count("1") >= len(self.lately):
                self.points += weight * each / SECONDS_FOR_A_POINT
        self.tried_at = played

    def seconds_in_play(self, played: float) -> float:
        """With the try in hand, so that it grows evenly and shows nobody's miss."""
        in_hand = min(max(played - self.tried_at, 0), LONGEST_TRY)
        return self.tried_for + in_hand if self.lately else 0
