"""The classroom's answers to the tables. A child's access in mid-game takes no query."""

from collections.abc import Sequence
from typing import cast

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.people.models import Class, Student, Teacher, User
from games.tables.host import Access
from games.tables.models import GameSession

from . import rematch
from .calls import follow_call
from .models import ClassGame

Purpose = ClassGame.Purpose


class ClassroomHost:
    related = ("class_game__assignment", "class_game__school_class")

    def access(self, request: HttpRequest, table: GameSession) -> Access | None:
        user = request.user
        if not user.is_authenticated or not hasattr(table, "class_game"):
            return None
        seated = any(seat.player_id == user.pk for seat in table.seating)
        if user.is_student:
            return _for_child(user.student, table) if seated else None
        return _for_teacher(user.teacher, table, seated) if user.is_teacher else None

    def topics(self, table: GameSession) -> Sequence[str]:
        school_class = table.class_game.school_class if hasattr(table, "class_game") else None
        return [school_class.activity_topic] if school_class else []

    def play_again(self, request: HttpRequest, table: GameSession) -> GameSession:
        return rematch.play_again(table, cast(User, request.user))


def _for_child(student: Student, table: GameSession) -> Access:
    school_class, class_game = student.school_class, table.class_game
    assignment = class_game.assignment
    # After a move to another class, an old lesson's game can be finished but not repeated.
    moved = class_game.school_class_id != school_class.pk
    left_behind = moved and class_game.purpose != Purpose.FREE
    closed = assignment is not None and assignment.is_closed_to(student)
    in_lab = class_game.purpose == Purpose.LAB
    in_talk = class_game.purpose == Purpose.TALK
    if in_lab and table.is_over:
        closed = not _lab_is_open_for(table)
    talk = class_game.talk
    home = reverse("assignments:home")
    hold = ""
    if talk and not talk.takes_answers:
        hold = _("Look up! Let’s talk about it.")
    elif school_class.paused:
        hold = _("Games are paused. Look at your teacher.")
    elif closed and not table.is_over:
        hold = _("Your teacher closed this game.")
    return Access(
        leave_url=reverse("lab:home") if in_lab else home,
        leave_label=_("Back to the Lab") if in_lab else "",
        label=class_game.label,
        topics=[school_class.topic],
        hold=hold,
        go_to=follow_call(student, at_table_id=table.pk)
        or (home if talk and talk.ended_at else ""),
        keeps_solutions=in_talk,
        can_play_again=not (in_talk or closed or left_behind or school_class.paused),
    )


def _lab_is_open_for(table: GameSession) -> bool:
    """A Lab that was cleared and opened again is another lesson."""
    school_class = Class.objects.filter(games__table=table)
    return school_class.filter(lab__is_open=True, lab__started_at__lte=table.created_at).exists()


def _for_teacher(teacher: Teacher, table: GameSession, seated: bool) -> Access | None:
    class_game = table.class_game
    players = [seat.player_id for seat in table.seating if seat.player_id]
    classes = teacher.classes.filter(Q(pk=class_game.school_class_id) | Q(students__in=players))
    # The game's own class comes before one that a player has since moved to.
    school_class = min(
        classes, key=lambda each: each.pk != class_game.school_class_id, default=None
    )
    if school_class is None:
        return None
    timezone.activate(school_class.zone)
    not_taught = set()
    if school_class.pk != class_game.school_class_id:
        taught = Student.objects.filter(pk__in=players, school_class__teachers=teacher)
        not_taught = set(players).difference(taught.values_list("pk", flat=True))
    if class_game.purpose == Purpose.TRIAL:
        came_from = "assignments:list"
    else:
        came_from = "reports:class" if table.is_over else "live_class:board"
    return Access(
        leave_url=reverse(came_from, args=[school_class.pk]),
        label=class_game.label,
        manages=True,
        not_taught=not_taught,
        can_play_again=seated,
    )
