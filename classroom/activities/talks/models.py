from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.people.models import Class
from games.engine.arithmetic import Arithmetic, exact
from games.tables.models.fields import ValueField
from games.tables.models.session import game_choices

from .deals import Deal


class NumberTalkQuerySet(models.QuerySet["NumberTalk"]):
    def running(self) -> Self:
        return self.filter(ended_at__isnull=True)


class NumberTalk(models.Model):
    """One deal that a whole class solves, each child at a table of their own."""

    class Stage(models.IntegerChoices):
        SOLVING = 1, _("Solve it alone")
        SHARING = 2, _("Share the ways")
        BEST = 3, _("The best way")

    school_class = models.ForeignKey(Class, on_delete=models.CASCADE, related_name="talks")
    game = models.CharField(max_length=30, choices=game_choices)
    options = models.JSONField()
    cards = models.JSONField()
    target = ValueField()
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.SOLVING)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = NumberTalkQuerySet.as_manager()

    class Meta:
        app_label = "assignments"  # The app whose migrations made its table.
        constraints = [
            models.UniqueConstraint(
                fields=["school_class"],
                condition=models.Q(ended_at__isnull=True),
                name="one_running_talk_per_class",
            )
        ]

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.cards))} → {self.target}"

    @property
    def deal(self) -> Deal:
        assert self.target is not None, "the column is not null"
        arithmetic, skill = Arithmetic(self.options["arithmetic"]), self.options.get("skill", "")
        return Deal(self.game, arithmetic, tuple(map(exact, self.cards)), self.target, skill)

    @property
    def takes_answers(self) -> bool:
        return self.ended_at is None and self.stage == self.Stage.SOLVING

    @property
    def shows_best(self) -> bool:
        return self.stage == self.Stage.BEST
