"""A table's controls on the board. Unlike the table's own, they never answer with its scores."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from classroom.assignments.models import ClassGame
from classroom.people.access import TeacherRequest, own_class, substitute_allowed
from games.engine.refusals import Refusal
from games.tables import play, wording
from games.tables.host import Unavailable
from games.tables.http import next_path
from games.tables.models import GameSession

from .board import board_url


@require_POST
@substitute_allowed
def start(request: TeacherRequest, pk: int) -> HttpResponse:
    return _attempt(request, pk, play.start_now)


@require_POST
@substitute_allowed
def end(request: TeacherRequest, pk: int) -> HttpResponse:
    return _attempt(request, pk, play.end_table)


@require_POST
@substitute_allowed
def hand_over(request: TeacherRequest, pk: int, number: int) -> HttpResponse:
    def act(table: GameSession) -> None:
        if number >= len(table.seating):
            raise Http404
        play.hand_over(table, number, only_if_idle=False)

    return _attempt(request, pk, act)


def _attempt(request: TeacherRequest, pk: int, act: Callable[[GameSession], None]) -> HttpResponse:
    game = get_object_or_404(ClassGame, table=pk, school_class__isnull=False)
    school_class = own_class(request, game.school_class_id or 0)
    try:
        act(game.table)
    except Refusal as refusal:
        messages.warning(request, wording.refusal(refusal))
    except Unavailable as error:
        messages.warning(request, str(error))
    return redirect(next_path(request) or board_url(school_class.pk, None))
