"""Seating a child at a game of 38 in the Lab. `Unavailable` is worded for the child."""

from django.db import transaction

from classroom.activities.live_class.roll import unfinished_tables
from classroom.assignments import opening
from classroom.assignments.models import ClassGame
from classroom.assignments.waiting import joinable, sit_at_fullest
from classroom.people.models import Student
from games.engine.game import Strength
from games.engine.thirty_eight.rules import ThirtyEight
from games.engine.thirty_eight.state import Mode, Options
from games.tables.locks import lock_rows
from games.tables.models import GameSession, Seat

from .models import Lab

# As a rival the easy computer picks its side and its cards at random, so it gives nothing away.
_STRENGTH = Strength.EASY


def waiting_tables(lab: Lab, mode: Mode) -> list[GameSession]:
    here = set(lab.school_class.students.signed_in().values_list("pk", flat=True))
    waiting = lab.tables.filter(status=GameSession.Status.WAITING, options__mode=mode)
    return joinable(unfinished_tables(pk__in=waiting), here)


@transaction.atomic
def sit_down(lab: Lab, student: Student, mode: Mode, *, with_computer: bool) -> GameSession:
    # Two children who tap together must end up at one table.
    lock_rows(Lab.objects.filter(pk=lab.pk))
    others = Seat.Kind.COMPUTER if with_computer else Seat.Kind.OPEN
    plan = opening.Plan(
        lab.school_class,
        ClassGame.Purpose.LAB,
        ThirtyEight.key,
        Options(mode=mode, site_scores=True),
        opening.seats_for([student.user], 2, _STRENGTH, others=others),
    )

    def join() -> GameSession | None:
        return sit_at_fullest(waiting_tables(lab, mode), plan.seat_of(student.user))

    return opening.sit_down(student.user, plan, None if with_computer else join)
