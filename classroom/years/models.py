import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.people import signals
from classroom.people.models import Class, Student, Teacher


class HandoverQuerySet(models.QuerySet["Handover"]):
    def pending(self) -> Self:
        """An offer lapses when its children have gone, or its maker has left the class."""
        has_children = models.Exists(Student.objects.filter(handovers=models.OuterRef("pk")))
        return self.filter(
            models.Q(whole_class=True) | has_children, school_class__teachers=models.F("offered_by")
        )

    def awaiting(self, teacher: Teacher) -> Self:
        return self.pending().filter(offered_to=teacher, declined=False)


class Handover(models.Model):
    """An offer of some children, or of a class itself. Nothing changes until it is accepted."""

    school_class = models.ForeignKey(Class, on_delete=models.CASCADE, related_name="handovers")
    offered_by = models.ForeignKey(Teacher, on_delete=models.CASCADE, related_name="+")
    offered_to = models.ForeignKey(Teacher, on_delete=models.CASCADE, related_name="+")
    whole_class = models.BooleanField(default=False)
    students = models.ManyToManyField(Student, blank=True, related_name="handovers")
    declined = models.BooleanField(default=False)

    objects = HandoverQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_offer_of_a_class",
                fields=["school_class"],
                condition=models.Q(whole_class=True),
            )
        ]

    def __str__(self) -> str:
        return f"{self.school_class} to {self.offered_to}"

    @property
    def is_taken_back(self) -> bool:
        """Withdrawn, and so offered to its own maker: see `withdraw`."""
        return self.offered_to == self.offered_by

    def withdraw(self, teacher: Teacher) -> None:
        """Children of an archived class cannot stay there, so they are offered to this teacher."""
        if self.whole_class or not self.school_class.archived_at:
            self.delete()
        else:
            self.offered_by = self.offered_to = teacher
            self.declined = False
            self.save()

    @property
    def children(self) -> models.QuerySet[Student]:
        return self.school_class.students.all() if self.whole_class else self.students.all()


class Retention(models.Model):
    """How long the school keeps its leavers. There is at most one row."""

    months = models.PositiveSmallIntegerField(
        _("months to keep a leaver’s records"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(120)],
    )

    class Meta:
        constraints = [models.CheckConstraint(name="one_retention", condition=models.Q(pk=1))]

    def __str__(self) -> str:
        return f"{self.months} months"

    @classmethod
    def chosen(cls) -> "Retention":
        return cls.objects.first() or cls(pk=1)

    def end_for(self, left_at: datetime) -> datetime | None:
        return left_at + timedelta(math.ceil(self.months * 365.25 / 12)) if self.months else None


class Leaver(models.Model):
    """A child who has left the school. They stay in their last class, which is archived."""

    student = models.OneToOneField(Student, primary_key=True, on_delete=models.CASCADE)
    left_at = models.DateTimeField(default=timezone.now)
    # Set when the warning is first shown. Nobody is erased without it.
    erase_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["student__school_class", "student"]

    def __str__(self) -> str:
        return str(self.student)


@receiver(signals.students_moved)
def drop_plans_for(students: Sequence[Student], **kwargs: object) -> None:
    """A child is on offer to one teacher, or is a leaver, only until something else is decided."""
    Handover.students.through.objects.filter(student__in=students).delete()
    Handover.objects.filter(whole_class=False, students=None).delete()
    Leaver.objects.filter(student__in=students).delete()


@receiver(signals.class_archived)
def _drop_offer_of_class(school_class: Class, **kwargs: object) -> None:
    """What was offered was a class to teach, and not last year's gradebook."""
    school_class.handovers.filter(whole_class=True).delete()


@receiver(signals.teacher_left)
def _withdraw_offers(school_class: Class, teacher: Teacher, **kwargs: object) -> None:
    for handover in school_class.handovers.filter(offered_by=teacher):
        handover.withdraw(school_class.teachers.filter(user__is_active=True).earliest("pk"))
