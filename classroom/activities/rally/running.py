"""Starting a rally, holding it and ending it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Sum
from django.dispatch import receiver
from django.utils import timezone

from classroom.activities.live_class.pausing import set_paused
from classroom.assignments import opening
from classroom.assignments.interrupting import FORGOTTEN_AFTER, call_back, make_way
from classroom.learning.models import Day
from classroom.people import calls
from classroom.people.models import Class, Student
from classroom.people.sign_ins import student_arrived
from games.tables import play
from games.tables.host import Unavailable
from games.tables.models import GameSession

from .models import PURPOSE, Player, Rally
from .playing import deal_in, running_in

_FORM_IS_FROM = timedelta(days=14)
_USUAL_SHARE_RIGHT = 0.8


def start(school_class: Class, *, in_teams: bool) -> None:
    """Call everyone who is signed in to a hand of their own, unless a rally is running already."""
    with transaction.atomic():
        school_class.lock()
        if running_in(school_class):
            return
        make_way(school_class)
        set_paused(school_class, paused=False)
        Rally.objects.filter(pk=school_class.pk).delete()
        rally = Rally.objects.create(school_class=school_class, in_teams=in_teams)
        students = _surest_first(list(school_class.students.signed_in().select_related("user")))
        # Picked in the order 0, 1, 1, 0, which evens out both size and sureness.
        Player.objects.bulk_create(
            Player(rally=rally, student=student, side=in_teams and place % 4 in (1, 2))
            for place, student in enumerate(students)
        )
    # A transaction for each child, so that the rest of the school never waits for them all.
    for student in students:
        _call(student)
    with transaction.atomic():
        dealing_took = timezone.now() - rally.began_at
        Rally.objects.filter(pk=rally.pk).update(paused_for=F("paused_for") + dealing_took)
        school_class.touch()


def note_pause(school_class: Class, *, paused: bool) -> None:
    if rally := running_in(school_class):
        now = timezone.now()
        rally.paused_for += now - (rally.paused_at or now)
        rally.paused_at = now if paused else None
        rally.save(update_fields=["paused_at", "paused_for"])
        here = school_class.students.signed_in()
        for student in () if paused else here.exclude(pk__in=rally.players.values("student")):
            _call(student)


@transaction.atomic
def end(school_class: Class) -> None:
    """Send the children back. Their hands stay open, for answers that are still on their way."""
    school_class.lock()
    rally = Rally.objects.filter(pk=school_class.pk, ended_at=None).first()
    if rally is None:
        return
    opening.lock(school_class.students.all())
    rally.ended_at = timezone.now()
    rally.save(update_fields=["ended_at"])
    calls.cancel(school_class.students.filter(called_to__class_game__purpose=PURPOSE))
    if rally.ended_at - rally.began_at <= FORGOTTEN_AFTER:
        call_back(school_class, rally.began_at)
    school_class.touch()


def end_if_due(rally: Rally) -> None:
    """For the first page that finds that its time is up."""
    if not (rally.is_running or rally.ended_at):
        end(rally.school_class)


def end_leftover_hands() -> None:
    hands = GameSession.objects.filter(finished_at=None, class_game__purpose=PURPOSE)
    for table in hands.filter(created_at__lt=timezone.now() - FORGOTTEN_AFTER):
        play.end_table(table)


@receiver(student_arrived)
def _call_latecomer(student: Student, **kwargs: object) -> None:
    if running_in(student.school_class):
        _call(student)


def _call(student: Student) -> None:
    with suppress(Unavailable):  # as in a pause, whose end calls them
        calls.call([student.pk], deal_in(student).pk)


def _surest_first(students: Sequence[Student]) -> list[Student]:
    days = Day.objects.filter(student__in=students, last_at__gt=timezone.now() - _FORM_IS_FROM)
    totals = days.filter(answers__gt=0).order_by().values_list("student")
    share = {pk: hit / asked for pk, hit, asked in totals.annotate(Sum("right"), Sum("answers"))}
    return sorted(students, key=lambda student: -share.get(student.pk, _USUAL_SHARE_RIGHT))
