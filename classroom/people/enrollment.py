"""Children joining, changing and leaving classes. Each change keeps the short names right."""

from collections.abc import Collection, Sequence

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from games.tables import play

from .credentials import new_passphrase, new_pictures, new_token
from .models import Class, Student, User

_DRAWS = 50


@transaction.atomic
def enroll(school_class: Class, students: Sequence[Student]) -> None:
    """Save new students, each with an account, and with pictures that no classmate has."""
    users = User.objects.bulk_create(
        # No teacher's username has a colon.
        User(
            username=f"student:{new_token()}",
            password=make_password(None),
            display_name=student.given_name,
        )
        for student in students
    )
    taken = _pictures_in(school_class)
    for student, user in zip(students, users, strict=True):
        student.user, student.school_class = user, school_class
        student.pictures = _unused_pictures(taken)
        taken.add(student.pictures)
    Student.objects.bulk_create(students)
    _settle(school_class)


@transaction.atomic
def save_details(student: Student, fields: Collection[str]) -> None:
    student.save(update_fields=fields)
    _settle(student.school_class)


@transaction.atomic
def reset_sign_in(student: Student) -> None:
    """Give the child new secrets. The old card stops working and their sign-ins end."""
    Student.objects.filter(pk=student.pk).update(
        pictures=_unused_pictures(_pictures_in(student.school_class)),
        passphrase=new_passphrase(),
        badge=new_token(),
        misses=0,
        locked_until=None,
        signed_in_until=None,
    )
    student.school_class.touch()


@transaction.atomic
def move(student: Student, new_class: Class) -> None:
    """The child's games belong to their account, so they come along."""
    old_class = student.school_class
    student.school_class, student.called_to = new_class, None
    student.save(update_fields=["school_class", "called_to"])
    student.groups.clear()
    Student.objects.filter(pk=student.pk).sign_out()
    _settle(old_class)
    _settle(new_class)


@transaction.atomic
def erase_student(student: Student) -> None:
    _erase([student.user])
    _settle(student.school_class)


def erase_class(school_class: Class) -> None:
    # A year of games takes a while to erase, so each child is a transaction of their own and
    # other classes play on. If this is cut short, what is left is archived and can be deleted.
    school_class.archive()
    _erase(list(User.objects.filter(student__school_class=school_class)))
    school_class.delete()


def _erase(users: Sequence[User]) -> None:
    _end_sessions({str(user.pk) for user in users})
    for user in users:
        with transaction.atomic():
            play.forget(user)
            user.delete()


def _end_sessions(user_ids: Collection[str]) -> None:
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    theirs = [s.pk for s in Session.objects.all() if s.get_decoded().get(SESSION_KEY) in user_ids]
    Session.objects.filter(pk__in=theirs).delete()


def _settle(school_class: Class) -> None:
    school_class.tell_students_apart()
    school_class.touch()


def _pictures_in(school_class: Class) -> set[str]:
    return set(school_class.students.values_list("pictures", flat=True))


def _unused_pictures(taken: Collection[str]) -> str:
    """A class of thousands could use up every secret, so this does not insist."""
    draws = (new_pictures() for _draw in range(_DRAWS))
    return next((pictures for pictures in draws if pictures not in taken), new_pictures())
