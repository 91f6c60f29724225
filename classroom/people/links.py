"""Making links for people to pass on, and ending each one when its reason is gone."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db.models import F
from django.dispatch import receiver
from django.http import HttpRequest

from games import live

from . import signals
from .models import Class, Link, Student, Teacher, User


def site_url(request: HttpRequest, path: str = "") -> str:
    """An address that works on other devices, even when the teacher is on the server itself."""
    return (settings.SITE_URL or request.build_absolute_uri("/")).rstrip("/") + path


def first_teacher_path() -> str | None:
    """Where the administrator makes their account, or None once the site has a teacher."""
    if Teacher.objects.exists():
        return None
    return Link.objects.issue(Link.Kind.SET_UP).get_absolute_url()


def invitation_path(issued_by: Teacher) -> str:
    return Link.objects.issue(Link.Kind.INVITATION, issued_by=issued_by).get_absolute_url()


def reset_path(teacher: Teacher, issued_by: Teacher | None = None) -> str:
    """Where this teacher chooses a new password."""
    link = Link.objects.issue(Link.Kind.RESET, teacher=teacher, issued_by=issued_by)
    return link.get_absolute_url()


def end_lapsed(teacher: Teacher) -> None:
    """Call it when a teacher has been stopped from signing in, or is administrator no longer."""
    if not (teacher.user.is_active and teacher.is_administrator):
        for_accounts = Link.objects.filter(kind__in=[Link.Kind.INVITATION, Link.Kind.RESET])
        for_accounts.filter(issued_by=teacher).end()
        for_accounts.filter(kind=Link.Kind.INVITATION, issued_by=None).end()
    if not teacher.user.is_active:
        Link.objects.filter(teacher=teacher).end()
        Link.objects.into(teacher.classes.all()).known_to(teacher).end()
        live.touch(*(school_class.activity_topic for school_class in teacher.classes.all()))


@receiver(signals.teacher_left)
def _end_on_leaving(school_class: Class, teacher: Teacher, **kwargs: object) -> None:
    Link.objects.into([school_class]).known_to(teacher).end()


@receiver(signals.students_moved)
def _end_on_moving(students: Sequence[Student], **kwargs: object) -> None:
    """A family's link goes on only if whoever can copy it still teaches the child."""
    links = Link.objects.not_ended().filter(student__in=students)
    kept = links.filter(student__school_class__teachers=F("issued_by"))
    links.exclude(issued_by=None).exclude(pk__in=kept).end()
    for link in links.filter(issued_by=None):
        assert link.student
        before, now = link.student.stays[-2].school_class, link.student.school_class
        if set(before.teachers.all()) - set(now.teachers.all()):
            links.filter(pk=link.pk).end()


@receiver(user_logged_in)
def _end_resets(user: User, **kwargs: object) -> None:
    if user.is_teacher:
        Link.objects.filter(teacher=user.teacher).end()


def ends() -> dict[str, datetime]:
    """When each link ends or ended, by its digest. Read it from a site that is to be replaced."""
    return dict(Link.objects.filter(is_paused=False).values_list("digest", "ends_at"))


def after_restore(latest_ends: Mapping[str, datetime]) -> None:
    """Apply the replaced site's `ends`, since a backup does not know what was revoked after it.

    A link that the replaced site cannot speak for is paused.
    """
    for link in Link.objects.not_ended():
        link.is_paused = link.digest not in latest_ends
        link.ends_at = latest_ends.get(link.digest, link.ends_at)
        link.save()
