"""Ends a child's sign-in with the school day, and keeps `Student.signed_in_until` true."""

from datetime import datetime, timedelta

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import HttpRequest
from django.utils import timezone

from games import live
from games.tables import presence

from .models import Student, User

_SCHOOL_DAY = timedelta(hours=8)

# Unlike `user_logged_in`, this is sent only once the `student` counts among those signed in.
student_arrived = Signal()


@receiver(user_logged_in)
def _on_sign_in(request: HttpRequest, user: User, **kwargs: object) -> None:
    if user.is_student:
        until = timezone.now() + _SCHOOL_DAY
        request.session.set_expiry(until)
        presence.leave([user.pk], except_table_id=user.student.called_to_id)
        _record(user.student, until, misses=0, locked_until=None)
        student_arrived.send(Student, student=user.student)


@receiver(user_logged_out)
def _on_sign_out(request: HttpRequest, user: User | None, **kwargs: object) -> None:
    # A child who has since signed in on another device is still here.
    ends_at = request.session.get_expiry_date()
    if user and user.is_student and user.student.signed_in_until == ends_at:
        presence.leave([user.pk])
        _record(user.student, None)


def keep_signed_in(request: HttpRequest, student: Student) -> None:
    """A child who signed out of one device but goes on with another is still here."""
    if not student.is_signed_in:
        _record(student, request.session.get_expiry_date())


@transaction.atomic
def _record(student: Student, until: datetime | None, **fields: object) -> None:
    student.signed_in_until = until
    # If the teacher has signed the child out meanwhile, that stands.
    unchanged = Student.objects.filter(pk=student.pk, sign_outs=student.sign_outs)
    unchanged.update(signed_in_until=until, **fields)
    live.touch(student.school_class.activity_topic)
