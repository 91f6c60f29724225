from datetime import date, timedelta
from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from classroom.people.models import Class, Student
from games.engine.skills import SKILLS, STEPS, read_focus
from games.tables.models.fields import ValueField

from .choosing import Focus
from .course import GRADES
from .evidence import Ruling

# The key of daily practice among the purposes of a game.
PURPOSE = "practice"


def skill_choices() -> list[tuple[str, str]]:
    return [(key, skill.name) for key, skill in SKILLS.items()]


def today_in(school_class: Class) -> date:
    return timezone.localdate(timezone=school_class.zone)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _validate_focus(text: str) -> None:
    try:
        read_focus(text)
    except ValueError as error:
        raise ValidationError(str(error)) from None


class PracticePlan(models.Model):
    """A class's daily practice."""

    school_class = models.OneToOneField(
        Class, primary_key=True, on_delete=models.CASCADE, related_name="practice_plan"
    )
    is_on = models.BooleanField("daily practice is on", default=True)
    grade = models.PositiveSmallIntegerField(choices=[(each, f"Grade {each}") for each in GRADES])
    minutes = models.PositiveSmallIntegerField(
        "minutes a day", default=10, validators=[MinValueValidator(3), MaxValueValidator(30)]
    )
    days_a_week = models.PositiveSmallIntegerField(
        default=4, validators=[MinValueValidator(1), MaxValueValidator(7)]
    )
    read_aloud = models.BooleanField("read prompts aloud", default=False)
    started_on = models.DateField()
    # These hold for the week that begins on the Monday `focus_week`.
    focus_skill = models.CharField(max_length=30, blank=True, choices=skill_choices)
    focus_facts = models.CharField(max_length=200, blank=True, validators=[_validate_focus])
    focus_week = models.DateField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="practice_plan_in_range",
                condition=models.Q(
                    grade__range=(GRADES[0], GRADES[-1]), minutes__gt=0, days_a_week__range=(1, 7)
                ),
            )
        ]

    def __str__(self) -> str:
        return f"{self.minutes} minutes, {self.days_a_week} days a week"

    @property
    def reads_aloud(self) -> bool:
        return self.is_on and self.read_aloud

    def focus_on(self, day: date) -> Focus:
        if self.focus_week != monday_of(day):
            return Focus()
        return Focus(self.focus_skill, read_focus(self.focus_facts))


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
    # The class's plan on that day.
    grade = models.PositiveSmallIntegerField()
    minutes = models.PositiveSmallIntegerField()

    # The rest is derived, and is as fresh as the last `progress_of` for this child.
    is_done = models.BooleanField(default=False)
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

    def __str__(self) -> str:
        return f"Summary {self.pk}"
