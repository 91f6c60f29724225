"""The evidence that is not in games, and what is made of it. `practice` has their migrations."""

import datetime
from typing import Self

from django.db import models
from django.utils import timezone

from classroom.people.models import Class, Student
from games.engine.skills import SKILLS, STEPS
from games.tables.models.fields import ValueField
from games.tables.prepared import Lookup

from .evidence import Ruling

# The key of daily practice among the purposes of a game.
PURPOSE = "practice"

_BREAK_THAT_ENDS_A_SITTING = datetime.timedelta(minutes=20)


def skill_choices() -> list[tuple[str, str]]:
    return [(key, skill.name) for key, skill in SKILLS.items()]


class Change(models.Model):
    """What a teacher did to one child's practice, or what an upgrade carried over."""

    class Kind(models.TextChoices):
        PIN = Ruling.PIN.value, "Pinned"
        CAP = Ruling.CAP.value, "Capped"
        RELEASE = Ruling.RELEASE.value, "Pin or cap lifted"
        MOVE = Ruling.MOVE.value, "Moved"
        PLACE_AGAIN = Ruling.PLACE_AGAIN.value, "Placed again"
        UNTIMED = Ruling.UNTIMED.value, "Speed left out"
        TIMED = Ruling.TIMED.value, "Speed counted"
        SET_ASIDE = Ruling.SET_ASIDE.value, "Day set aside"
        WAS_ON = Ruling.WAS_ON.value, "Carried over"
        HAD_MASTERED = Ruling.HAD_MASTERED.value, "Mastered"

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
    """A question that was asked on a page of its own. These are kept, and none is added."""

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
    last_at = models.DateTimeField(default=timezone.now)  # when the last answer came
    # The class that it counts for, and that class's plan on the day.
    school_class = models.ForeignKey(
        Class, null=True, on_delete=models.SET_NULL, related_name="practice_days"
    )
    grade = models.PositiveSmallIntegerField()
    minutes = models.PositiveSmallIntegerField()

    is_done = models.BooleanField(default=False)
    seconds_worked = models.PositiveIntegerField(default=0)
    seconds_spent = models.PositiveIntegerField(default=0)
    answers = models.PositiveIntegerField(default=0)  # first tries that nothing gave away
    right = models.PositiveIntegerField(default=0)
    # From the child's record, as it stood after the last answer.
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

    @staticmethod
    def under_way(student: Student) -> "Day | None":
        """Today's, or that of a sitting which has run past midnight."""
        day = _latest_day.first(student.pk)
        return day if day and day.is_under_way(student.school_class.today) else None

    @property
    def is_over(self) -> bool:
        """A child whose time has not been real work is let go too, at twice the goal."""
        return self.is_done or self.seconds_spent >= 2 * 60 * self.minutes

    def is_under_way(self, today: datetime.date) -> bool:
        # A child who has moved to a class further west may already have begun its tomorrow.
        return self.date >= today or timezone.now() - self.last_at < _BREAK_THAT_ENDS_A_SITTING


@Lookup
def _latest_day(student_id: int) -> models.QuerySet[Day]:
    return Day.objects.filter(student=student_id).reverse()[:1]


class StoredRecord(models.Model):
    """One child's `Record`, as JSON. It can be built again from their evidence."""

    student = models.OneToOneField(
        Student, primary_key=True, on_delete=models.CASCADE, related_name="record"
    )
    version = models.PositiveSmallIntegerField(default=0)
    data = models.TextField()

    class Meta:
        app_label = "practice"

    def __str__(self) -> str:
        return f"Record {self.pk}"
