"""Links that let in someone who has no account. Deleting the row revokes the link."""

from datetime import date, datetime, time, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ..credentials import new_token
from .classes import Class
from .students import Student


class SubstituteLink(models.Model):
    """Runs one class's live board for one day, by the class's clock."""

    school_class = models.ForeignKey(
        Class, on_delete=models.CASCADE, related_name="substitute_links"
    )
    day = models.DateField(_("day"))
    # Not hashed, so that a teacher can copy the link again.
    token = models.CharField(max_length=22, unique=True, default=new_token)

    class Meta:
        ordering = ["day"]
        constraints = [
            models.UniqueConstraint(fields=["school_class", "day"], name="one_substitute_a_day")
        ]

    def __str__(self) -> str:
        return f"Substitute link {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("live_class:substitute", args=[self.token])

    @property
    def ends_at(self) -> datetime:
        return datetime.combine(self.day + timedelta(days=1), time(), self.school_class.zone)

    @property
    def is_over(self) -> bool:
        return self.day < self._today or self.school_class.archived_at is not None

    @property
    def works_now(self) -> bool:
        return self.day == self._today and not self.is_over

    @property
    def _today(self) -> date:
        return timezone.localdate(timezone=self.school_class.zone)


class FamilyLink(models.Model):
    """Opens one child's family report. It follows the child from class to class."""

    student = models.OneToOneField(Student, on_delete=models.CASCADE, related_name="family_link")
    token = models.CharField(max_length=22, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Family link {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("family:report", args=[self.token])
