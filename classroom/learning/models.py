"""The evidence that is not in games, and what is made of it. `practice` has their migrations."""

from typing import Self

from django.db import models
from django.utils import timezone

from classroom.people.models import Class, Student
from games.engine.skills import SKILLS, STEPS
from games.tables.models.fields import ValueField

from .evidence import Ruling

# The key of daily practice among the purposes of a game.
PURPOSE = "practice"


def skill_choices() -> list[tuple[str, str]]:
    return [(key, skill.name) for key, skill in SKILLS.items()]


class Change(models.Model):
    """What a teacher did to one child's practice. It is never edited: a later one undoes it."""

    class Kind(models.TextChoices):
        PIN = Ruling.PIN.value, "Pinned"
        CAP = Ruling.CAP.value, "Capped"
        RELEASE = Ruling.RELEASE.value, "Pin or cap lifted"
        MOVE = Ruling.MOVE.value, "Moved"
        PLACE_AGAIN = Ruling.PLACE_AGAIN.value, "Placed again"
        UNTIMED = Ruling.UNTIMED.value, "Speed left out"
        TIMED = Ruling.TIMED.value, "Speed counted"

    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="practice_changes")
    kind = models.CharField(max_length=10, choices=Kind)
    skill = models.CharField(max_length=30, blank=True, choices=skill_choices)
    step = models.PositiveSmallIntegerField(default=STEPS[0])
    date = models.DateField()  # in the class's time zone
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "practice"
        ordering = ["made_at", "pk"]
        constraints = [
            models.CheckConstraint(
                name="change_names_its_skill",
                condition=~models.Q(kind__in=["pin", "cap", "move"], skill=""),
            ),
            models.CheckConstraint(
                name="change_names_a_step", condition=models.Q(step__range=(STEPS[0], STEPS[-1]))
            ),
        ]

    def __str__(self) -> str:
        kind = self.get_kind_display()
        return f"{kind}: {self.get_skill_display()}" if self.skill else kind


class Question(models.Model):
    """A two-card question, in placement or a warm-up."""

    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="questions")
    skill = models.CharField(max_length=30)
    fact = models.CharField(max_length=10, blank=True)  # empty in placement
    text = models.CharField(max_length=40)
    expected = ValueField()
    given = ValueField(null=True, blank=True)  # empty if it was skipped
    asked_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        app_label = "practice"
        constraints = [
            models.UniqueConstraint(
                fields=["student"], condition=models.Q(answered_at=None), name="one_open_question"
            )
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def is_told(self) -> bool:
        """Whether it is a fact that was missed, whose answer the child is then shown."""
        return bool(self.fact and self.answered_at) and self.given != self.expected


class DayQuerySet(models.QuerySet["Day"]):
    def done(self) -> Self:
        return self.filter(is_done=True)


class Day(models.Model):
    """A day on which a child began to practice, in their class's time zone."""

    student = models.ForeignKey(
        Student, on_delete=models.CASCADE, related_name="practice_days", db_index=False
    )
    date = models.DateField()
    began_at = models.DateTimeField(default=timezone.now)
    # The class that it counts for, and that class's plan on the day.
    school_class = models.ForeignKey(
        Class, null=True, on_delete=models.SET_NULL, related_name="practice_days"
    )
    grade = models.PositiveSmallIntegerField()
    minutes = models.PositiveSmallIntegerField()

    # Once true, it stays so. Once the day is final, which it is when its week ends, so does false.
    is_done = models.BooleanField(default=False)
    is_final = models.BooleanField(default=False)

    # The rest is derived, and is as fresh as the last `progress_of` for this child.
    seconds_worked = models.PositiveIntegerField(default=0)
    seconds_spent = models.PositiveIntegerField(default=0)
    answers = models.PositiveIntegerField(default=0)  # first tries, placement apart
    right = models.PositiveIntegerField(default=0)
    skill = models.CharField(max_length=30, blank=True)  # empty until placed
    step = models.PositiveSmallIntegerField(default=STEPS[0])
    position = models.FloatField(default=0)
    facts_seen = models.PositiveSmallIntegerField(default=0)
    facts_fluent = models.PositiveSmallIntegerField(default=0)

    objects = DayQuerySet.as_manager()

    class Meta:
        app_label = "practice"
        ordering = ["date"]
        constraints = [models.UniqueConstraint(fields=["student", "date"], name="one_day_per_date")]

    def __str__(self) -> str:
        return str(self.date)


class Summary(models.Model):
    """A cache of one child's `Knowledge`. Deleting it loses nothing."""

    student = models.OneToOneField(
        Student, primary_key=True, on_delete=models.CASCADE, related_name="practice_summary"
    )
    version = models.PositiveSmallIntegerField()
    knowledge = models.JSONField()
    read_to = models.JSONField()  # a `rows.Bookmark`

    class Meta:
        app_label = "practice"

    def __str__(self) -> str:
        return f"Summary {self.pk}"
