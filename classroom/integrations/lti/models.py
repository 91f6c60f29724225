from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Self

from django.db import models, transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import Assignment
from classroom.people.models import Class, Student
from games.tables.locks import lock_row

from .addresses import LONGEST, origin, validate_address

_SCORED_AFTER_ARCHIVING = timedelta(days=30)
_TRY_LATER = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class PlatformError(Exception):
    """A request came to nothing. The message says why, and holds nothing that the platform sent."""

    def __init__(self, message: str, status: int = 0, retry_after: int = 0) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after

    @property
    def is_refusal(self) -> bool:
        """Whether the platform is working, and objects to this request alone."""
        return 400 <= self.status < 500 and self.status not in _TRY_LATER


@dataclass(frozen=True)
class Activity:
    """What a link in a course leads to: an assignment, or with none the class's daily practice."""

    assignment: Assignment | None = None

    @property
    def key(self) -> str:
        """Platforms keep this in their links and columns."""
        return f"assignment-{self.assignment.pk}" if self.assignment else "daily-practice"

    @property
    def title(self) -> str:
        return self.assignment.title if self.assignment else gettext("Daily practice")

    @classmethod
    def find(cls, school_class: Class, key: str) -> Self | None:
        """An assignment's link that was copied from another course names nothing of this class."""
        activities = map(cls, [None, *school_class.assignments.all()])
        return next((activity for activity in activities if activity.key == key), None)


class Platform(models.Model):
    """Cardinal's registration with one learning platform."""

    class Kind(models.TextChoices):
        CANVAS = "canvas", "Canvas"
        MOODLE = "moodle", "Moodle"
        SCHOOLOGY = "schoology", "Schoology"
        OTHER = "other", _("Another platform")

    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(_("name"), max_length=60)
    address = models.CharField(_("address"), max_length=255, validators=[validate_address])
    other_address = models.CharField(
        _("other address"),
        max_length=255,
        blank=True,
        validators=[validate_address],
        help_text=_("Only if the same site also opens under a second name."),
    )
    client_id = models.CharField(_("client ID"), max_length=255)
    deployment_ids = models.TextField(_("deployment IDs"))
    issuer = models.CharField(_("issuer"), max_length=255)
    login_url = models.CharField(
        _("authentication request URL"), max_length=255, validators=[validate_address]
    )
    token_url = models.CharField(
        _("access token URL"), max_length=255, validators=[validate_address]
    )
    keys_url = models.CharField(
        _("public keyset URL"), max_length=255, validators=[validate_address]
    )
    # When a backup was last restored, and whether scores still wait for the administrator.
    restored_at = models.DateTimeField(null=True, blank=True)
    is_held = models.BooleanField(default=False)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["issuer", "client_id"],
                name="one_platform_per_registration",
                violation_error_message=_("That issuer and client ID are already set up."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("lti:platform", args=[self.pk])

    @property
    def origins(self) -> list[str]:
        """Where its own pages come from."""
        return sorted({*self.on_each_host(origin(self.address)), origin(self.login_url)})

    def on_each_host(self, url: str) -> set[str]:
        """The same address under each of the platform's host names."""
        hosts = {origin(address) for address in (self.address, self.other_address) if address}
        if origin(url) not in hosts:
            return {url}
        return {host + url.removeprefix(origin(url)) for host in hosts}


class ToolKey(models.Model):
    """What Cardinal signs with. One that has been replaced keeps only its public half."""

    public_pem = models.TextField()
    private_pem = models.TextField(blank=True)
    replaced_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Key {self.pk}"


class CourseManager(models.Manager["Course"]):
    def still_scored(self) -> models.QuerySet["Course"]:
        long_ago = timezone.now() - _SCORED_AFTER_ARCHIVING
        return self.exclude(school_class=None).exclude(school_class__archived_at__lt=long_ago)


class Course(models.Model):
    """A course from which a teacher has opened Cardinal. It lets children in once it is linked."""

    platform = models.ForeignKey(Platform, on_delete=models.CASCADE, related_name="courses")
    context_id = models.CharField(max_length=255)
    title = models.CharField(max_length=200)
    school_class = models.OneToOneField(
        Class, null=True, blank=True, on_delete=models.SET_NULL, related_name="lti_course"
    )
    # What its launches last offered. Blank where the platform does not.
    members_url = models.CharField(max_length=LONGEST, blank=True)
    line_items_url = models.CharField(max_length=LONGEST, blank=True)
    scopes = models.JSONField(default=list, blank=True)
    # The accounts that have launched as its instructors.
    instructors = models.JSONField(default=list, blank=True)
    # While the platform is not taking scores: why, how many tries in a row, and when the next is.
    trouble = models.CharField(max_length=300, blank=True)
    failures = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(default=timezone.now)

    objects = CourseManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "context_id"], name="one_course_per_context"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def waiting(self) -> "ScoreQuerySet":
        return Score.objects.filter(column__course=self).waiting()

    def learners(self) -> list["Learner"]:
        """With those who have left the class, whose work in it can still be marked."""
        pk = self.school_class_id
        ever_in_class = Q(student__school_class=pk) | Q(student__former_classes=pk)
        learners = self.platform.learners.filter(ever_in_class).select_related("student")
        return list(learners.order_by("pk").distinct())

    @transaction.atomic
    def retry_now(self) -> None:
        """What was refused goes as new, in case its timestamp was why."""
        lock_row(self)
        self.waiting.exclude(refusal="").renew()
        Course.objects.filter(pk=self.pk).update(retry_at=timezone.now())

    @transaction.atomic
    def add_instructor(self, subject: str) -> None:
        lock_row(self)
        self.refresh_from_db(fields=["instructors"])
        self.instructors = sorted({*self.instructors, subject})
        self.save(update_fields=["instructors"])

    @transaction.atomic
    def add_column(self, activity: Activity, url: str = "") -> None:
        """Have this activity's scores sent. The column's `url` can be found out later."""
        lock_row(self)
        assignment = activity.assignment
        its_own = self.columns.filter(assignment=assignment)
        if url:
            urls = self.platform.on_each_host(url)
            # The teacher has pointed the platform's link at something else.
            self.columns.filter(url__in=urls).exclude(assignment=assignment).delete()
            if its_own.filter(url__in=urls).exists() or its_own.filter(url="").update(url=url):
                its_own.filter(url="").delete()
                held_up = Score.objects.filter(column__in=its_own, refusal=Score.NO_COLUMN)
                held_up.update(retry_at=timezone.now())
                return
        elif its_own.exists():
            return
        self.columns.create(assignment=assignment, url=url)

    @transaction.atomic
    def link(self, school_class: Class) -> bool:
        """False if either has been linked to something else meanwhile."""
        school_class.lock()
        lock_row(self)
        self.refresh_from_db(fields=["school_class"])
        if not (self.school_class or Course.objects.filter(school_class=school_class).exists()):
            self.columns.all().delete()  # A class that was deleted may have left some.
            self.school_class = school_class
            self.save(update_fields=["school_class"])
        return self.school_class == school_class

    @transaction.atomic
    def unlink(self) -> None:
        lock_row(self)
        self.columns.all().delete()
        self.school_class, self.trouble, self.failures, self.instructors = None, "", 0, []
        self.save(update_fields=["school_class", "trouble", "failures", "instructors"])


class Learner(models.Model):
    """A child's account on a platform. No account there ever stands for a teacher."""

    platform = models.ForeignKey(Platform, on_delete=models.CASCADE, related_name="learners")
    subject = models.CharField(max_length=255)
    student = models.ForeignKey(Student, on_delete=models.CASCADE, related_name="lti_accounts")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "subject"], name="one_child_per_account"),
            models.UniqueConstraint(fields=["platform", "student"], name="one_account_per_child"),
        ]

    def __str__(self) -> str:
        return self.subject


class Column(models.Model):
    """A column of the course's gradebook, which LTI calls a line item."""

    course = models.ForeignKey(Course, on_delete=models.CASCADE, related_name="columns")
    # Empty for daily practice.
    assignment = models.ForeignKey(
        Assignment, null=True, blank=True, on_delete=models.CASCADE, related_name="+"
    )
    url = models.CharField(max_length=LONGEST, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.activity.title

    @property
    def activity(self) -> Activity:
        return Activity(self.assignment)


class ScoreQuerySet(models.QuerySet["Score"]):
    def waiting(self) -> Self:
        return self.filter(arrived_at=None).order_by("changed_at", "pk")

    def lowering(self) -> Self:
        """Those that would lower or clear what the platform was found to hold."""
        return self.filter(Q(value=None) | Q(value__lt=F("found")), found__isnull=False)

    def in_doubt(self) -> Self:
        """Those that may undo work which a restore lost. A teacher says whether they go."""
        return self.lowering() | self.filter(comparison=Score.Comparison.UNREADABLE)

    def due(self) -> Self:
        """To be sent, or while their platform is held, only to be compared."""
        return self.filter(
            Q(column__course__platform__is_held=False) | Q(comparison=""),
            retry_at__lte=timezone.now(),
        ).exclude(pk__in=Score.objects.waiting().in_doubt())

    def renew(self) -> None:
        """Send them as new scores, since a platform refuses one that is older than its own."""
        for score in self.select_for_update(of=["self"]):
            score.change(score.value, score.comment, score.finished_at)


class Score(models.Model):
    """The outbox: what one cell of the platform's gradebook should say, and whether it does."""

    class Comparison(models.TextChoices):
        DONE = "done"
        UNREADABLE = "unreadable"

    NO_COLUMN, CONFLICT = "no column", "conflict"
    # Some platforms compare timestamps in whole seconds, and refuse one that is no later.
    _TICK = timedelta(seconds=1)

    column = models.ForeignKey(Column, on_delete=models.CASCADE, related_name="scores")
    learner = models.ForeignKey(Learner, on_delete=models.CASCADE, related_name="scores")
    # Out of 100. Empty takes an earlier score back.
    value = models.PositiveSmallIntegerField(null=True, blank=True)
    # Cardinal's own words. A teacher's comment is not for the child, and is never sent.
    comment = models.CharField(max_length=100, blank=True)
    # When the child finished. Empty for practice, and for a score given without the games.
    finished_at = models.DateTimeField(null=True, blank=True)
    # Whether the platform has been told of that finish, which Canvas counts as an attempt.
    is_submitted = models.BooleanField(default=False)
    changed_at = models.DateTimeField(default=timezone.now)
    arrived_at = models.DateTimeField(null=True, blank=True)
    # Why the platform would not take this one, which then waits without holding up the others.
    refusal = models.CharField(max_length=300, blank=True)
    retry_at = models.DateTimeField(default=timezone.now)
    # Since a restore: whether the platform's cell has been read, and the score that it held.
    comparison = models.CharField(max_length=10, choices=Comparison, blank=True)
    found = models.IntegerField(null=True, blank=True)

    objects = ScoreQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["column", "learner"], name="one_score_per_cell")
        ]
        indexes = [
            models.Index(fields=["column"], condition=Q(arrived_at=None), name="scores_waiting")
        ]

    def __str__(self) -> str:
        return f"Score {self.pk}"

    def change(self, value: int | None, comment: str, finished_at: datetime | None) -> None:
        """A new score takes the place of one that is still waiting, and goes to the back."""
        now = timezone.now()
        Score.objects.filter(pk=self.pk).update(
            value=value,
            comment=comment,
            finished_at=finished_at,
            changed_at=max(now, self.changed_at + self._TICK),
            arrived_at=None,
            refusal="",
            retry_at=now,
        )
