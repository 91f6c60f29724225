"""Children joining, changing and leaving classes. Each change keeps the short names right."""

from collections.abc import Collection, Sequence
from datetime import datetime
from operator import attrgetter

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.utils import timezone

from games.tables import play
from games.tables.locks import lock_row, lock_rows

from . import calls, signals
from .credentials import new_passphrase, new_pictures, new_token
from .models import Class, Group, Student, User
from .names import fold, short_names, with_number
from .sessions import end_sessions

# There are 3,360 picture secrets, and the last free ones would take long to find.
_MOST_DISTINCT_SECRETS = 1000


@transaction.atomic
def enroll(school_class: Class, students: Sequence[Student]) -> None:
    """Give unsaved students an account, a short name, and pictures that no classmate has."""
    taken = _pictures_in(school_class)
    for student in students:
        # No teacher's username has a colon.
        student.user = User(username=f"student:{new_token()}", password=UNUSABLE_PASSWORD_PREFIX)
        student.school_class, student.joined_at = school_class, timezone.now()
        if student.pictures in taken:
            student.pictures = _unused_pictures(taken)
        taken.add(student.pictures)
    _update_short_names(school_class, students)

    User.objects.bulk_create(student.user for student in students)
    Student.objects.bulk_create(students)


@transaction.atomic
def save_details(student: Student, fields: Collection[str]) -> None:
    _lock_classes([student])
    if {"given_name", "family_name"} & set(fields):
        # So that a list with the old name neither adds them again nor undoes the change.
        student.add_alias("name", Student.objects.get(pk=student.pk).name)
    student.save(update_fields=[*fields, "aliases"])
    _update_short_names(student.school_class)


@transaction.atomic
def reset_sign_in(student: Student) -> None:
    """Give the child new secrets. The old card stops working and their sign-ins end."""
    Student.objects.filter(pk=student.pk).update(
        pictures=_unused_pictures(_pictures_in(student.school_class)),
        passphrase=new_passphrase(),
        badge=new_token(),
        misses=0,
        locked_until=None,
    )
    Student.objects.filter(pk=student.pk).sign_out()
    signals.sign_in_reset.send(Student, student=student)
    student.school_class.touch()


def move(student: Student, new_class: Class) -> None:
    move_all([student], new_class)


@transaction.atomic
def move_all(students: Sequence[Student], new_class: Class) -> None:
    """The children's games, grades and secrets belong to their accounts, so they come along.

    Whoever comes from an archived class is starting a new year.
    """
    students = [student for student in students if student.school_class_id != new_class.pk]
    if not students:
        return
    classes = _lock_classes(students, new_class)
    rows = Student.objects.filter(pk__in=[student.pk for student in students])
    now = timezone.now()
    for student in rows.select_related("school_class__leavers_of").prefetch_related("past_stays"):
        _end_stay(student, new_class, now)
    Group.students.through.objects.filter(student__in=rows).delete()
    for student in students:
        student.refresh_from_db()
    calls.cancel(rows)
    rows.sign_out()
    signals.students_moved.send(Student, students=students)
    for school_class in classes:
        _update_short_names(school_class)


def _end_stay(student: Student, new_class: Class, now: datetime) -> None:
    stay, earlier = student.present_stay(), list(student.past_stays.all())
    last_taught_in = student.school_class.leavers_of or student.school_class
    stay.left_at, stay.ended_year = now, last_taught_in.archived_at is not None
    stay.save()
    if stay.ended_year:
        student.moved_up_at = now
    elif earlier and earlier[-1].school_class_id == new_class.pk:
        # Going straight back undoes a mistake, even one that began a new year.
        student.moved_up_at = earlier[-1].moved_up_at
    student.school_class, student.joined_at = new_class, now
    student.save(update_fields=["school_class", "joined_at", "moved_up_at"])


@transaction.atomic
def erase_student(student: Student) -> None:
    student.school_class.before_change()
    _lock_classes([student])
    _erase([student.user])
    _update_short_names(student.school_class)


def erase_class(school_class: Class) -> None:
    # A year of games takes a while to erase, so each child is a transaction of their own and
    # other classes play on. If this is cut short, what is left is archived and can be deleted.
    school_class.archive()
    _erase(list(User.objects.filter(student__school_class=school_class)))
    with transaction.atomic():
        school_class.lock()
        signals.class_emptied.send(Class, school_class=school_class)
        school_class.delete()


def _lock_classes(students: Sequence[Student], *other_classes: Class) -> set[Class]:
    """Lock these students' classes and all who are in them, whose short names may change."""
    classes = {*other_classes, *(student.school_class for student in students)}
    for school_class in sorted(classes, key=attrgetter("pk")):
        school_class.lock()
    lock_rows(Student.objects.filter(school_class__in=classes))
    for student in students:
        lock_row(student)
    return classes


def _erase(users: Sequence[User]) -> None:
    end_sessions([user.pk for user in users])
    for user in users:
        with transaction.atomic():
            lock_rows(Student.objects.filter(pk=user.pk))
            play.forget(user)
            user.delete()
            signals.student_erased.send(Student)


def _update_short_names(school_class: Class, newcomers: Sequence[Student] = ()) -> None:
    """Work out everyone's short name again. Newcomers get theirs before they are saved."""
    present = school_class.students.select_related("user").order_by("pk")
    if newcomers:
        # Only those of the same given name can be affected, and a long import calls this often.
        arriving = {fold(student.given_name) for student in newcomers}
        given = present.order_by().values_list("pk", "given_name")
        present = present.filter(pk__in=[pk for pk, name in given if fold(name) in arriving])
    students = [*present, *newcomers]
    names = short_names([(student.given_name, student.family_name) for student in students])
    for student, (name, number) in zip(students, names, strict=True):
        before = (student.user.display_name, student.namesake)
        after = (with_number(name, number), number)
        student.user.display_name, student.namesake = after
        if student.user.pk and after != before:
            student.user.save(update_fields=["display_name"])
            student.save(update_fields=["namesake"])
    school_class.touch()


def _pictures_in(school_class: Class) -> set[str]:
    taken = school_class.students.values_list("pictures", flat=True).order_by().distinct()
    return set(taken[:_MOST_DISTINCT_SECRETS])


def _unused_pictures(taken: Collection[str]) -> str:
    """Different from every classmate's, in any class of a believable size."""
    pictures = new_pictures()
    while pictures in taken and len(taken) < _MOST_DISTINCT_SECRETS:
        pictures = new_pictures()
    return pictures
