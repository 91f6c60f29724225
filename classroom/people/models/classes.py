from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import live
from games.tables.direction import isolate_name
from games.tables.locks import lock_row

from .. import signals
from ..credentials import new_class_code
from .accounts import Teacher


class ClassQuerySet(models.QuerySet["Class"]):
    def current(self) -> "ClassQuerySet":
        return self.filter(archived_at__isnull=True)


@isolate_name
class Class(models.Model):
    TOPIC_PREFIX = "class:"
    GRADES = {0: "Kindergarten", **{grade: f"Grade {grade}" for grade in range(1, 9)}}
    OLDER_FROM = 5  # the grade at which children's pages take their older look

    class Secret(models.TextChoices):
        PICTURES = "pictures", _("Three pictures")
        PASSPHRASE = "passphrase", _("A typed passphrase")

    name = models.CharField(_("name"), max_length=80)
    teachers = models.ManyToManyField(Teacher, related_name="classes")
    code = models.CharField(max_length=8, unique=True, default=new_class_code)
    grade = models.PositiveSmallIntegerField(_("grade"), choices=GRADES, null=True, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=60, default="UTC")
    language = models.CharField(_("language"), max_length=10, default="en")
    secret = models.CharField(
        _("children sign in with"), max_length=10, choices=Secret, default=Secret.PICTURES
    )
    paused = models.BooleanField(default=False)
    # When wrong tries at signing in last reached a limit. Cleared once a teacher has dealt with it.
    guessed_at = models.DateTimeField(null=True, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True, blank=True)
    # What is left of a deleted class: archived, with no teacher or child, and only the assignments
    # on which children who had moved away have work.
    is_remnant = models.BooleanField(default=False)
    # Set on the archived class that holds those who left the school from that one in mid-year.
    leavers_of = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    objects = ClassQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("reports:class", args=[self.pk])

    def announce(self) -> None:
        """Once, when a teacher has made it."""
        signals.class_made.send(Class, school_class=self)

    @property
    def next_grade(self) -> int | None:
        return None if self.grade is None else min(self.grade + 1, max(self.GRADES))

    @property
    def is_older(self) -> bool:
        return (self.grade or 0) >= self.OLDER_FROM

    @property
    def topic(self) -> str:
        """What every child's screen follows: the teacher pausing, seating or calling them."""
        return f"{self.TOPIC_PREFIX}{self.pk}"

    @property
    def activity_topic(self) -> str:
        """What the teacher's boards follow: every move and sign-in."""
        return self.activity_topic_of(self.pk)

    @staticmethod
    def activity_topic_of(class_id: int) -> str:
        return f"activity:{class_id}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def spaced_code(self) -> str:
        """The code in two halves, which are easier to copy."""
        return f"{self.code[:4]} {self.code[4:]}"

    @property
    def uses_pictures(self) -> bool:
        return self.secret == self.Secret.PICTURES

    def ever_students(self) -> models.QuerySet[Any]:
        """Its children, and all who once were."""
        former = self.students.model.objects.filter(pk__in=self.stays.values("student"))
        return self.students.all() | former

    def lock(self) -> None:
        lock_row(self)

    def before_change(self) -> None:
        """Lock the class, and have the days gone by recorded while its old settings hold."""
        self.lock()
        signals.class_changing.send(Class, school_class=self)

    def touch(self) -> None:
        """Have every open page of the class refresh, the teacher's too."""
        live.touch(self.topic, self.activity_topic)

    @transaction.atomic
    def sign_everyone_out(self) -> None:
        self.students.sign_out()
        self.touch()

    def replace_code(self) -> None:
        """Devices forget the class. Children stay signed in, and their badges still work."""
        self.code, self.guessed_at = new_class_code(), None
        self.save(update_fields=["code", "guessed_at"])
        self.touch()

    @transaction.atomic
    def archive(self) -> None:
        self.before_change()
        self.archived_at = timezone.now()
        self.save(update_fields=["archived_at"])
        signals.class_archived.send(Class, school_class=self)
        self.sign_everyone_out()

    @transaction.atomic
    def unarchive(self) -> None:
        self.before_change()
        self.archived_at = None
        self.save(update_fields=["archived_at"])

    def add_teacher(self, teacher: Teacher) -> None:
        teacher.classes.add(*self._with_leavers())

    @transaction.atomic
    def remove_teacher(self, teacher: Teacher) -> None:
        for school_class in self._with_leavers():
            school_class.teachers.remove(teacher)
            signals.teacher_left.send(Class, school_class=school_class, teacher=teacher)
        self.touch()

    def _with_leavers(self) -> list["Class"]:
        return [self, *Class.objects.filter(leavers_of=self)]


@isolate_name
class Group(models.Model):
    """Some of a class, named so that work can be assigned to them together."""

    school_class = models.ForeignKey(Class, on_delete=models.CASCADE, related_name="groups")
    name = models.CharField(_("name"), max_length=60)
    students = models.ManyToManyField("people.Student", related_name="groups")

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["school_class", "name"], name="one_group_per_name")
        ]

    def __str__(self) -> str:
        return self.name
