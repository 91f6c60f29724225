from django.db import models, transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import ClassGame
from classroom.people.models import Class, Student
from games.engine.thirty_eight.strategies import VALUES
from games.tables import play
from games.tables.models import GameSession
from games.tables.models.session import SIDES

# The app whose migrations made these tables.
_APP = "reports"


class Stage(models.IntegerChoices):
    PLAY = 1, _("Guess and play")
    TOTALS = 2, _("Our games")
    CARDS = 3, _("Cards played")
    STRATEGIES = 4, _("Test a strategy")


class Kind(models.TextChoices):
    """Whether a game was between rivals, or else which side its team went for."""

    RIVALS = "rivals", _("Rivals")
    UNDER = "under", _("Teams going Under")
    OVER = "over", _("Teams going Over")


class Split(models.TextChoices):
    MODE = "mode", _("Mode")
    SIDE = "side", _("Mode and side")
    TIME = "time", _("Early and later")
    PLAYERS = "players", _("Classmate or computer")


class Lab(models.Model):
    """How far a class's lesson has come, and what its projector shows."""

    school_class = models.OneToOneField(
        Class, primary_key=True, on_delete=models.CASCADE, related_name="lab"
    )
    started_at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=True)
    stage = models.PositiveSmallIntegerField(choices=Stage, default=Stage.PLAY)

    # The stage on the projector, which may be an earlier one.
    showing = models.PositiveSmallIntegerField(choices=Stage, default=Stage.PLAY)
    split = models.CharField(max_length=10, choices=Split, blank=True)
    # If set, only the games of this kind are plotted.
    only = models.CharField(max_length=10, choices=Kind, blank=True)
    without_computer = models.BooleanField(default=False)
    against_class = models.BooleanField(default=False)

    class Meta:
        app_label = _APP
        constraints = [
            models.CheckConstraint(
                name="lab_shows_a_revealed_stage", condition=Q(showing__range=(1, F("stage")))
            )
        ]

    def __str__(self) -> str:
        return f"{self.school_class}: {self.get_stage_display()}"

    @property
    def revealed(self) -> list[Stage]:
        return [stage for stage in Stage if stage <= self.stage]

    @property
    def next_stage(self) -> Stage | None:
        return next((stage for stage in Stage if stage > self.stage), None)

    @property
    def tables(self) -> models.QuerySet[GameSession]:
        return GameSession.objects.filter(
            class_game__school_class=self.pk,
            class_game__purpose=ClassGame.Purpose.LAB,
            created_at__gte=self.started_at,
        )

    @property
    def finished_tables(self) -> models.QuerySet[GameSession]:
        return self.tables.filter(status=GameSession.Status.FINISHED)

    def unfinished_table_of(self, student: Student) -> GameSession | None:
        return self.tables.filter(finished_at=None, seats__player=student.pk).first()

    def notebook_of(self, student: Student | None) -> "Notebook":
        """An empty, unsaved one if they have written nothing."""
        return self.notebooks.filter(student=student).first() or Notebook()

    @transaction.atomic
    def open_at(self, stage: Stage) -> None:
        self.is_open, self.stage, self.showing = True, stage, stage
        self.save(update_fields=["is_open", "stage", "showing"])
        self.school_class.touch()

    @transaction.atomic
    def close(self) -> None:
        self.is_open = False
        self.save(update_fields=["is_open"])
        self.school_class.touch()

    def clear(self) -> None:
        """Forget the lesson. Its games stay in the children's histories, and in no later Lab."""
        unfinished = list(self.tables.filter(finished_at=None))
        with transaction.atomic():
            self.school_class.touch()
            self.delete()
        for table in unfinished:
            play.end_table(table)


class Notebook(models.Model):
    """One child's prediction and ranking of the cards."""

    lab = models.ForeignKey(Lab, on_delete=models.CASCADE, related_name="notebooks", db_index=False)
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="lab_notebooks")
    prediction = models.CharField(max_length=10, choices=SIDES, blank=True)
    # The cards ranked so far, with the favorite first.
    ranking = models.JSONField(default=list)

    class Meta:
        app_label = _APP
        constraints = [
            models.UniqueConstraint(fields=["lab", "student"], name="one_notebook_per_child")
        ]

    def __str__(self) -> str:
        return f"Notebook {self.pk}"

    @property
    def has_strategy(self) -> bool:
        return len(self.ranking) == len(VALUES)


class Run(models.Model):
    """Simulated games between two strategies. Only each person's last two runs are kept."""

    lab = models.ForeignKey(Lab, on_delete=models.CASCADE, related_name="runs")
    # Empty for a teacher's run, which the projector shows.
    student = models.ForeignKey(
        Student, null=True, blank=True, on_delete=models.CASCADE, related_name="lab_runs"
    )
    first = models.CharField(max_length=10)
    second = models.CharField(max_length=10)
    # The child's ranking at the time, if a seat played by it.
    ranking = models.JSONField(default=list)
    prediction = models.CharField(max_length=10, choices=SIDES)
    # Pairs of a total and the number of games that ended on it.
    totals = models.JSONField()

    class Meta:
        app_label = _APP
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"
