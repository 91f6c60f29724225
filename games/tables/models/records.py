"""What happened at a seat. An old game's moves and answers are packed: read them with `packing`.

Numbers that may be fractions are stored as exact text, such as "12" or "-7/2", and a miss may be
"3.4" or "6/8". In JSON a card's value is a number if it is whole, and otherwise such text.
"""

import re
from fractions import Fraction
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import moves
from games.engine.arithmetic import Operation, Step, Value, exact
from games.engine.events import Answered
from games.engine.notation import PLAIN, Notation
from games.engine.skills import SKILLS, read_focus
from games.engine.skills.problem import with_answer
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
    given = models.TextField()  # empty if it was skipped
    correct = models.BooleanField()
    attempt = models.PositiveIntegerField()
    slip = models.CharField(max_length=40, blank=True)
    undone = models.BooleanField(default=False)
    given_away = models.BooleanField(default=False)
    # In a quick game: what the problem was drawn for, and the device's time to the first key.
    skill = models.CharField(max_length=30, blank=True)
    step = models.PositiveSmallIntegerField(null=True, blank=True)
    thought_ms = models.PositiveIntegerField(null=True, blank=True)
    answered_at = models.DateTimeField(default=timezone.now)

    # Not stored, and only for `Host.note_answers`: the device's time since the answer before,
    # and whether the coach had told this one.
    spent_ms: int | None = None
    copied = False

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "number"], name="one_answer_per_number"),
            models.CheckConstraint(
                name="misses_stay", condition=models.Q(correct=True) | models.Q(undone=False)
            ),
        ]

    def __str__(self) -> str:
        return with_answer(self.question, self.given or "—")

    @property
    def is_asked(self) -> bool:
        """A first try, unless it was right and was undone or given away."""
        return self.attempt == 1 and not (self.undone or self.given_away)

    @classmethod
    def of(cls, seat: Seat, event: Answered) -> Self:
        answer = cls(
            seat=seat,
            number=event.number,
            turn=event.turn,
            question=event.question,
            operation=event.operation or "",
            left=as_text(event.left),
            right=as_text(event.right),
            expected=as_text(event.expected),
            given=_given(event),
            correct=event.correct,
            attempt=event.attempt,
            slip=event.slip,
            given_away=event.given_away,
        )
        if event.problem:
            answer.skill, answer.step = event.problem.skill, event.problem.step
        answer.copied = event.copied
        return answer


def as_text(number: Fraction | None) -> str:
    return "" if number is None else str(number)


def _given(answer: Answered) -> str:
    """A miss keeps the form that the child gave it, where that is exact text too: 3.4 or 6/8."""
    typed = answer.given_as.replace("−", "-").replace(",", ".")
    is_exact = re.fullmatch(r"-?[0-9]*[./][0-9]+", typed)
    return typed if is_exact and not answer.correct else as_text(answer.given)
