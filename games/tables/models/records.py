"""What happened at a seat. Reports read these rows, and never a game's state.

Numbers that may be fractions are stored as exact text, such as "12" or "-7/2", and a miss may be
"3.4" or "6/8". In JSON a card's value is a number if it is whole, and otherwise such text.
"""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import moves
from games.engine.arithmetic import Operation, Step, Value, exact
from games.engine.notation import PLAIN, Notation
from games.engine.skills import SKILLS, read_focus
from games.engine.storage import from_data

from .fields import ValueField
from .session import Seat


class Move(models.Model):
    """An accepted move. A table's moves, in the order of their ids, replay the game."""

    VERSION = moves.VERSION

    class Maker(models.TextChoices):
        PERSON = "person", _("Person")
        COMPUTER = "computer", _("Computer")
        STAND_IN = "stand-in", _("Stand-in")

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    version = models.PositiveSmallIntegerField(default=VERSION)
    data = models.JSONField()
    made_by = models.CharField(max_length=10, choices=Maker)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "number"], name="one_move_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.data['kind']}"


class Turn(models.Model):
    """A turn that a signed-in player took themselves. See `games.engine.events.TurnEnded`."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="turns", db_index=False)
    # The seat's, repeated so that a player's latest turns are found without visiting every seat.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        editable=False,
        on_delete=models.SET_NULL,
        related_name="+",
        db_index=False,
    )
    number = models.PositiveSmallIntegerField()
    cards = models.JSONField()
    played = models.JSONField()
    target = ValueField(null=True, blank=True)
    steps = models.JSONField(default=list)
    achieved = models.TextField(blank=True)
    best = models.TextField(blank=True)
    hint_stage = models.PositiveSmallIntegerField(default=0)
    mark = models.FloatField(null=True, blank=True)
    # What it was dealt for: empty in a printed game. `fact` is the focus, such as "7 × 8".
    skill = models.CharField(max_length=30, blank=True)
    step = models.PositiveSmallIntegerField(null=True, blank=True)
    fact = models.CharField(max_length=10, blank=True)
    ended_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["player", "id"], name="turns_of_a_player")]
        constraints = [
            models.UniqueConstraint(fields=["seat", "number"], name="one_turn_per_number")
        ]

    def __str__(self) -> str:
        return f"Turn {self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.player_id = self.seat.player_id
        super().save(*args, **kwargs)

    @property
    def values(self) -> tuple[Value, ...]:
        """The cards, as numbers."""
        return tuple(map(exact, self.cards))

    @property
    def notation(self) -> Notation:
        return SKILLS[self.skill].notation(self.values) if self.skill else PLAIN

    @property
    def calls_on_skill(self) -> bool:
        """Whether the play practiced what the turn was dealt for."""
        steps = from_data(self.steps, tuple[Step, ...])
        return bool(self.skill) and SKILLS[self.skill].calls_on(steps, *read_focus(self.fact))


class AnswerQuerySet(models.QuerySet["Answer"]):
    def asked(self) -> "AnswerQuerySet":
        """The answers that accuracy counts: first tries, less right ones that were undone."""
        return self.filter(attempt=1, undone=False)


class Answer(models.Model):
    """A try that a signed-in player made themselves. See `games.engine.events.Answered`."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="answers", db_index=False)
    number = models.PositiveIntegerField()
    turn = models.PositiveSmallIntegerField()
    question = models.TextField()
    operation = models.CharField(
        max_length=1, blank=True, choices=[(sign.value, sign.symbol) for sign in Operation]
    )
    left = models.TextField(blank=True)
    right = models.TextField(blank=True)
    expected = models.TextField()
    given = models.TextField()
    correct = models.BooleanField()
    attempt = models.PositiveIntegerField()
    slip = models.CharField(max_length=40, blank=True)
    undone = models.BooleanField(default=False)
    answered_at = models.DateTimeField(default=timezone.now)

    objects = AnswerQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["seat"], condition=models.Q(correct=False), name="wrong_answers")
        ]
        constraints = [
            models.UniqueConstraint(fields=["seat", "number"], name="one_answer_per_number"),
            models.CheckConstraint(
                name="misses_stay", condition=models.Q(correct=True) | models.Q(undone=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.question} = {self.given}"
