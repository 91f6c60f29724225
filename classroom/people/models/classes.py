import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .accounts import Teacher


def new_class_code() -> str:
    return "".join(secrets.choice("0123456789ABCDEFGHJKMNPQRSTVWXYZ") for _ in range(8))


class Class(models.Model):
    name = models.CharField(_("name"), max_length=80)
    teachers = models.ManyToManyField(Teacher, related_name="classes")
    code = models.CharField(max_length=8, unique=True, default=new_class_code)
    time_zone = models.CharField(_("time zone"), max_length=60, default="UTC")
    language = models.CharField(_("language"), max_length=10, default="en")
    paused = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["name"]
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("reports:class", args=[self.pk])

    @property
    def topic(self) -> str:
        """What every child's screen follows: the teacher pausing, seating or calling them."""
        return f"class:{self.pk}"

    @property
    def activity_topic(self) -> str:
        """What the teacher's boards follow: every move and sign-in."""
        return f"activity:{self.pk}"


class Group(models.Model):
    """Some of a class, named so that work can be assigned to them together."""

    school_class = models.ForeignKey(Class, on_delete=models.CASCADE, related_name="groups")
    name = models.CharField(_("name"), max_length=60)
    students = models.ManyToManyField("Student", related_name="groups")

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["school_class", "name"], name="one_group_per_name")
        ]

    def __str__(self) -> str:
        return self.name
