from collections.abc import Collection
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from classroom.learning.choosing import Focus
from classroom.learning.models import skill_choices as skill_choices
from classroom.people.models import Class, Student
from games.engine.skills import read_focus

_SUNDAY_TO_THURSDAY = """
    Africa/Algiers Africa/Cairo Africa/Khartoum Africa/Tripoli Asia/Aden Asia/Amman Asia/Baghdad
    Asia/Bahrain Asia/Damascus Asia/Dhaka Asia/Gaza Asia/Hebron Asia/Jerusalem Asia/Kuwait
    Asia/Muscat Asia/Qatar Asia/Riyadh Asia/Tel_Aviv Indian/Maldives
""".split()  # noqa: SIM905
_GRADE_IF_UNKNOWN = 2  # Placement then starts from the first skill.


def usual_school_days(time_zone: str) -> list[int]:
    return [6, 0, 1, 2, 3] if time_zone in _SUNDAY_TO_THURSDAY else [0, 1, 2, 3, 4]


def week_start(day: date, school_days: Collection[int]) -> date:
    """A week begins on the school day that follows the longest time off, or else on Monday."""

    def days_since_school(weekday: int) -> int:
        return min((weekday - other - 1) % 7 for other in school_days)

    first = max(sorted(school_days), key=days_since_school)
    return day - timedelta(days=(day.weekday() - first) % 7)


def dates_from(first: date, last: date) -> list[date]:
    return [first + timedelta(days=offset) for offset in range((last - first).days + 1)]


def _validate_focus(text: str) -> None:
    try:
        read_focus(text)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def grade_to_practice(school_class: Class) -> int:
    return _GRADE_IF_UNKNOWN if school_class.grade is None else school_class.grade


class PracticePlan(models.Model):
    """A class's daily practice."""

    school_class = models.OneToOneField(
        Class, primary_key=True, on_delete=models.CASCADE, related_name="practice_plan"
    )
    is_on = models.BooleanField("daily practice is on", default=True)
    minutes = models.PositiveSmallIntegerField(
        "minutes a day", default=10, validators=[MinValueValidator(3), MaxValueValidator(30)]
    )
    days_a_week = models.PositiveSmallIntegerField(
        default=4, validators=[MinValueValidator(1), MaxValueValidator(7)]
    )
    # Weekdays, with Monday as 0.
    school_days = models.JSONField(default=list)
    read_aloud = models.BooleanField("read prompts aloud", default=False)
    started_on = models.DateField()
    # These hold for the week that begins on `focus_week`.
    focus_skill = models.CharField(max_length=30, blank=True, choices=skill_choices)
    focus_facts = models.CharField(max_length=200, blank=True, validators=[_validate_focus])
    focus_week = models.DateField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="practice_plan_in_range",
                condition=models.Q(minutes__gt=0, days_a_week__range=(1, 7)),
            )
        ]

    def __str__(self) -> str:
        return f"{self.minutes} minutes, {self.days_a_week} days a week"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.school_days = self.school_days or usual_school_days(self.school_class.time_zone)
        super().save(*args, **kwargs)

    def terms_for(self, student: Student) -> dict[str, object]:
        """What one of their days is begun with."""
        return {
            "school_class": student.school_class,
            "grade": grade_to_practice(student.school_class),
            "minutes": student.minutes or self.minutes,
        }

    def week_start(self, day: date) -> date:
        return week_start(day, self.school_days)

    @property
    def reads_aloud(self) -> bool:
        return self.is_on and self.read_aloud

    def focus_on(self, day: date) -> Focus:
        if self.focus_week != self.week_start(day):
            return Focus()
        return Focus(self.focus_skill, read_focus(self.focus_facts))


class Break(models.Model):
    """Days on which a class has no school, so that none of them counts against a child."""

    school_class = models.ForeignKey(Class, on_delete=models.CASCADE, related_name="breaks")
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        ordering = ["first_day"]
        constraints = [
            models.CheckConstraint(
                name="break_in_order",
                condition=models.Q(first_day__lte=models.F("last_day")),
                violation_error_message="The last day cannot come before the first.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.first_day} to {self.last_day}"


class Week(models.Model):
    """A class's week of practice, recorded as it goes by. Only `weeks.py` writes it."""

    school_class = models.ForeignKey(
        Class, on_delete=models.CASCADE, related_name="practice_weeks", db_index=False
    )
    first_day = models.DateField()
    last_day = models.DateField()
    # The plan, as it was when the week began.
    days_a_week = models.PositiveSmallIntegerField()
    school_days = models.JSONField()
    # The weekdays that are over, and on which practice was open from beginning to end.
    open_days = models.JSONField(default=list)
    # The first day that has yet to be recorded, and whether practice was open when it began.
    next_day = models.DateField()
    was_open = models.BooleanField()

    class Meta:
        ordering = ["first_day"]
        constraints = [
            models.UniqueConstraint(fields=["school_class", "first_day"], name="one_week_per_date")
        ]

    def __str__(self) -> str:
        return f"Week of {self.first_day}"

    @property
    def is_over(self) -> bool:
        return self.next_day > self.last_day

    @property
    def dates(self) -> list[date]:
        return dates_from(self.first_day, self.last_day)


class Goal(models.Model):
    """The days that a finished week asked of a child. A week that asked for none has no row."""

    week = models.ForeignKey(Week, on_delete=models.CASCADE, related_name="goals", db_index=False)
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="practice_goals")
    days = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["week", "student"], name="one_goal_a_week")]

    def __str__(self) -> str:
        return f"{self.days} days"
