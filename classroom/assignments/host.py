"""Tells `games.tables` who may be at a table. Every move asks, so keep `access` cheap."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from django.db.models import Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from classroom.learning import storing
from classroom.learning.record import Record
from classroom.people import calls
from classroom.people.following import class_as_read
from classroom.people.models import Class, Student, Teacher, User
from classroom.people.models.students import student_topic
from games.engine.teaching import Knows
from games.tables.host import Access
from games.tables.http import url_for
from games.tables.looks import Look
from games.tables.models import Answer, GameSession, Seat

from . import opening, rematch, waiting


class ClassroomHost:
    related = ("class_game",)

    def access(self, request: HttpRequest, table: GameSession) -> Access | None:
        user = request.user
        if not user.is_authenticated or not hasattr(table, "class_game"):
            return None
        if seat := table.seat_of(user.pk):
            seat.player = user  # Who comes with their class, so that it is not read again.
        if user.is_student:
            return _for_child(request, user.student, table) if seat else None
        return _for_teacher(user.teacher, table, bool(seat)) if user.is_teacher else None

    def topics(self, table: GameSession) -> Sequence[str]:
        class_id = table.class_game.school_class_id if hasattr(table, "class_game") else None
        is_news = not (table.is_over and table.is_routine)
        topics = [Class.activity_topic_of(class_id)] if class_id and is_news else []
        if table.is_over:
            topics += [student_topic(seat.player_id) for seat in table.seating if seat.player_id]
        return topics

    def note_answers(self, seat: Seat, answers: Sequence[Answer]) -> None:
        is_news = seat.is_daily or any(answer.attempt == 1 for answer in answers)
        if is_news and (student := _student_at(seat)):
            storing.note_answers(student, seat, answers)
            if hasattr(seat.table, "class_game"):
                seat.table.class_game.played_for.note_answers(student, answers)

    def knows(self, seat: Seat) -> Knows:
        student = _student_at(seat)
        return (storing.record_of(student) if student else Record()).knows

    def seed(self, table: GameSession) -> str:
        return opening.next_shuffle(table.seating)

    def gather(self, table: GameSession) -> None:
        waiting.gather(table)

    def play_again(self, request: HttpRequest, table: GameSession) -> GameSession:
        return rematch.play_again(table, cast(User, request.user))


def _student_at(seat: Seat) -> Student | None:
    return getattr(seat.player, "student", None)


def _for_child(request: HttpRequest, student: Student, table: GameSession) -> Access:
    school_class, purpose = student.school_class, table.class_game.played_for
    go_to = _wanted_at(request, student, table)
    access = Access(
        leave_url=url_for(purpose.leave_to),
        leave_label=str(purpose.leave_label),
        label=table.class_game.label(table.seat_of(student.pk)),
        topics=[school_class.topic],
        revisions=class_as_read(student),
        hold=purpose.hold(student, table),
        go_to=go_to,
        onward=partial(_onward, purpose.onward, student, table) if purpose.onward else None,
        keeps_solutions=purpose.keeps_solutions,
        can_play_again=lambda: not school_class.paused and purpose.offers_another(student, table),
        is_shut_out=_is_shut_out,
        look=Look(student.card_back, school_class.is_older, student.sees_pictures),
    )
    return purpose.adapt(access, student, table)


def _is_shut_out(seat: Seat) -> bool:
    if not (seat.assignment and seat.assignment.closed_at and (student := _student_at(seat))):
        return False
    return seat.assignment.is_closed_to(student)


def _onward(template: str, student: Student, table: GameSession) -> str:
    return render_to_string(template, {"student": student, "table": table})


def _wanted_at(request: HttpRequest, student: Student, table: GameSession) -> str:
    purpose = table.class_game.played_for
    if called_to := calls.follow_call(student, at_table_id=table.pk):
        if not purpose.interrupts:
            calls.note_origin(request, table.get_absolute_url())
        return called_to
    go_to = purpose.go_to(student, table)
    if go_to and purpose.interrupts:
        return calls.origin(request) or go_to
    return go_to


def _for_teacher(teacher: Teacher, table: GameSession, seated: bool) -> Access | None:
    class_game = table.class_game
    players = [seat.player_id for seat in table.seating if seat.player_id]
    classes = teacher.classes.filter(Q(pk=class_game.school_class_id) | Q(students__in=players))
    # The game's own class comes before one that a player has since moved to.
    school_class = min(classes, key=lambda own: own.pk != class_game.school_class_id, default=None)
    if school_class is None:
        return None
    timezone.activate(school_class.zone)
    not_taught = set()
    if school_class.pk != class_game.school_class_id:
        taught = Student.objects.filter(pk__in=players, school_class__teachers=teacher)
        not_taught = set(players).difference(taught.values_list("pk", flat=True))
    return Access(
        leave_url=reverse(class_game.played_for.teacher_leaves_to(table), args=[school_class.pk]),
        label=class_game.label(),
        manages=True,
        not_taught=not_taught,
        can_play_again=lambda: seated,
    )
