"""The live board: the teacher's view of the room, and its buttons."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.db.models import Max, Q
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.models import Assignment, ClassGame
from classroom.assignments.models.class_game import PURPOSES
from classroom.people import calls
from classroom.people.access import (
    TeacherRequest,
    follows_live_class,
    is_substitute,
    own_class,
    substitute_allowed,
)
from classroom.people.models import Class
from games import live
from games.engine.refusals import Refusal
from games.tables import play, presence, wording
from games.tables.host import Unavailable
from games.tables.http import is_htmx, next_path
from games.tables.models import GameSession

from .. import pausing
from ..room import Room


# A refresh costs several moves' worth of work, and a child's move should never wait for it.
@live.slow
@require_safe
@follows_live_class
def show(request: TeacherRequest, school_class: Class, feed: live.Feed) -> HttpResponse:
    assignment = chosen_assignment(request, school_class)
    chosen_id = assignment.pk if assignment else None
    context = {
        "school_class": school_class,
        "feed": feed,
        "warns_live": True,  # The board warns of guessed sign-ins, so the tabs need not.
        "url": board_url(school_class.pk, chosen_id),
        "assignment": assignment,
        "assignments": school_class.assignments.filter(_is_open() | Q(pk=chosen_id)).reverse(),
        "buttons": [purpose.board_button for purpose in PURPOSES.values() if purpose.board_button],
        "room": Room(school_class, assignment, skills=not is_substitute(request)),
    }
    template = "live_class/_board.html" if is_htmx(request) else "live_class/board.html"
    return render(request, template, context)


@live.slow
@require_POST
@substitute_allowed
def set_paused(request: TeacherRequest, pk: int, paused: bool) -> HttpResponse:
    school_class = own_class(request, pk)
    if paused:
        school_class.students.call_in_answers()
    pausing.set_paused(school_class, paused=paused)
    return _back(request, pk)


@live.slow
@require_POST
@substitute_allowed
def sign_everyone_out(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    school_class.students.call_in_answers()
    for purpose in PURPOSES.values():
        purpose.dismiss(school_class)
    with transaction.atomic():
        # A pause or a call that outlasted the lesson would get in the way of homework.
        school_class.before_change()
        Class.objects.filter(pk=pk).update(paused=False)
        calls.cancel(school_class.students.all())
        school_class.sign_everyone_out()
    messages.success(request, _("Everyone is signed out. Unfinished games are saved."))
    return _back(request, pk)


@require_POST
@substitute_allowed
def start_table(request: TeacherRequest, pk: int) -> HttpResponse:
    return _at_table(request, pk, play.start_now)


@live.slow
@require_POST
@substitute_allowed
def end_table(request: TeacherRequest, pk: int) -> HttpResponse:
    def act(table: GameSession) -> None:
        presence.call_in_answers(table.seats.all())
        play.end_table(table)

    return _at_table(request, pk, act)


@require_POST
@substitute_allowed
def hand_over(request: TeacherRequest, pk: int, number: int) -> HttpResponse:
    def act(table: GameSession) -> None:
        if number >= len(table.seating):
            raise Http404
        play.hand_over(table, number, only_if_idle=False)

    return _at_table(request, pk, act)


def board_url(class_id: int, assignment_id: int | None) -> str:
    query = {"assignment": assignment_id} if assignment_id else None
    return reverse("live_class:board", args=[class_id], query=query)


def chosen_assignment(request: HttpRequest, school_class: Class) -> Assignment | None:
    """The one in the address, or else the open one that was last played or opened."""
    asked = request.GET.get("assignment", "")
    assignments = school_class.assignments.all()
    if asked.isdecimal() and len(asked) < 19 and (found := assignments.filter(pk=asked).first()):
        return found
    last_used = Coalesce(Max("games__table__created_at"), "opens_at")
    return assignments.filter(_is_open()).alias(last_used=last_used).order_by("last_used").last()


def _is_open() -> Q:
    return Q(opens_at__lte=timezone.now(), closed_at__isnull=True)


def _at_table(request: TeacherRequest, pk: int, act: Callable[[GameSession], None]) -> HttpResponse:
    """Unlike the buttons on a table's own page, this never shows a substitute its scores."""
    game = get_object_or_404(ClassGame, table=pk, school_class__isnull=False)
    school_class = own_class(request, game.school_class_id or 0)
    try:
        act(game.table)
    except Refusal as refusal:
        messages.warning(request, wording.refusal(refusal))
    except Unavailable as error:
        messages.warning(request, str(error))
    return _back(request, school_class.pk)


def _back(request: TeacherRequest, class_id: int) -> HttpResponse:
    return redirect(next_path(request) or board_url(class_id, None))
