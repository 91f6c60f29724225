"""Every link that lets someone in. A link that has ended keeps its row."""

import hashlib
from datetime import datetime, time, timedelta
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.tables.locks import lock_rows

from ..credentials import new_token
from .accounts import Teacher
from .classes import Class
from .students import Student


class Kind(models.TextChoices):
    SET_UP = "set-up", _("First teacher")
    INVITATION = "invitation", _("Invitation")
    RESET = "reset", _("Password reset")
    SUBSTITUTE = "substitute", _("Substitute")
    FAMILY = "family", _("Family")


_LIFETIMES = {
    Kind.SET_UP: timedelta(days=7),
    Kind.INVITATION: timedelta(days=7),
    Kind.RESET: timedelta(days=3),
    Kind.FAMILY: timedelta(days=365),
}
_ROUTES = {
    Kind.SET_UP: "people:set-up",
    Kind.INVITATION: "people:invitation",
    Kind.RESET: "people:reset-password",
    Kind.SUBSTITUTE: "live_class:substitute",
    Kind.FAMILY: "reports:family-page",
}
# A teacher can copy these again. The others open an account, so only their digest is stored.
_KEEP_THEIR_TOKEN = (Kind.SUBSTITUTE, Kind.FAMILY)


class LinkQuerySet(models.QuerySet["Link"]):
    def issue(self, kind: Kind, **fields: Any) -> "Link":
        """The link that is returned has its token, even if that is not stored."""
        link, token = Link(kind=kind, **fields), new_token()
        if link.day and link.school_class:
            next_day = link.day + timedelta(days=1)
            link.ends_at = datetime.combine(next_day, time(), link.school_class.zone)
        else:
            link.ends_at = timezone.now() + _LIFETIMES[kind]
        link.digest, link.token = _digest(token), token if kind in _KEEP_THEIR_TOKEN else ""
        link.save()
        link.token = token
        return link

    def not_ended(self) -> Self:
        return self.filter(ends_at__gt=timezone.now())

    def find(self, token: str, *kinds: Kind) -> "Link | None":
        """The link with this token, if it works."""
        working = self.not_ended().filter(is_paused=False, kind__in=kinds)
        working = working.exclude(models.Exists(Teacher.objects.all()), kind=Kind.SET_UP)
        return working.select_related("school_class").filter(digest=_digest(token)).first()

    def invitation(self, token: str) -> "Link | None":
        return self.find(token, Kind.SET_UP, Kind.INVITATION)

    def into(self, classes: Any) -> Self:
        """Those that open one of these classes, or the report of a child in one."""
        return self.filter(
            models.Q(school_class__in=classes) | models.Q(student__school_class__in=classes)
        )

    def known_to(self, teacher: Teacher) -> Self:
        """Those that the teacher made, or that have no issuer and so any teacher can copy.

        Narrow it to the teacher's classes first.
        """
        return self.filter(models.Q(issued_by=teacher) | models.Q(issued_by=None))

    def end(self) -> int:
        return self.not_ended().update(ends_at=timezone.now(), token="")


class Link(models.Model):
    Kind = Kind

    kind = models.CharField(max_length=10, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    token = models.CharField(max_length=22, blank=True)
    # Empty if the server printed it, or if it is from before this was recorded.
    issued_by = models.ForeignKey(Teacher, null=True, on_delete=models.CASCADE, related_name="+")
    issued_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField()
    # After a restore that could not tell whether it had been revoked since the backup.
    is_paused = models.BooleanField(default=False)

    # What it opens: a class's live board for a day, a child's report, or a teacher's account.
    school_class = models.ForeignKey(
        Class, null=True, on_delete=models.CASCADE, related_name="links"
    )
    day = models.DateField(null=True)
    student = models.ForeignKey(Student, null=True, on_delete=models.CASCADE, related_name="links")
    teacher = models.ForeignKey(Teacher, null=True, on_delete=models.CASCADE, related_name="+")

    objects = LinkQuerySet.as_manager()

    class Meta:
        ordering = ["day", "student", "pk"]
        constraints = [
            models.CheckConstraint(
                name="link_opens_something",
                condition=models.Q(kind__in=[Kind.SET_UP, Kind.INVITATION])
                | models.Q(kind=Kind.RESET, teacher__isnull=False)
                | models.Q(kind=Kind.SUBSTITUTE, school_class__isnull=False, day__isnull=False)
                | models.Q(kind=Kind.FAMILY, student__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} link {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse(_ROUTES[Kind(self.kind)], args=[self.token])

    @property
    def is_for_first_teacher(self) -> bool:
        return self.kind == Kind.SET_UP

    @property
    def is_for_today(self) -> bool:
        assert self.school_class, "only a substitute's link has a day"
        return self.day == self.school_class.today

    def use_up(self) -> bool:
        """False if somebody else got there first."""
        # Each start of the server prints a new set-up link, and using one must end them all.
        alike = {"kind": self.kind} if self.is_for_first_teacher else {"pk": self.pk}
        # Wait for any rival first. By a clock read before theirs, their link would not have ended.
        lock_rows(Link.objects.filter(**alike))
        return Link.objects.filter(**alike).end() > 0


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
