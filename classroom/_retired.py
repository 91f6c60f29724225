"""Released functions that the site no longer calls. `games._moved` leads to them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from classroom.assignments import opening
from classroom.assignments.models import Assignment
from classroom.assignments.purposes import assigned_game_to_resume
from classroom.people.access import View
from classroom.people.models import Student
from games.tables.models import GameSession, Seat


def is_shared(table: GameSession) -> bool:
    return sum(seat.player_id is not None for seat in table.seating) > 1


def has_left(seat: Seat) -> bool:
    return seat.has_left


@transaction.atomic
def resume_or(
    assignment: Assignment, student: Student, sit_down: Callable[[], GameSession]
) -> GameSession:
    opening.lock([student])
    if table := assigned_game_to_resume(assignment, student):
        return table
    opening.check_may_start(student)
    return sit_down()


def deletes(view: View) -> View:
    """Where the second click finds nothing left to delete, follow `redirect_both_clicks`."""

    @wraps(view)
    def once(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except Http404:
            if url := request.session.get("last_deletion", {}).get(request.path):
                return redirect(url)
            raise

    return once


def redirect_both_clicks(request: HttpRequest, to: str, *args: int) -> HttpResponse:
    """Call it before deleting, since the second click may come before the first is answered."""
    response = redirect(to, *args)
    request.session["last_deletion"] = {request.path: response["Location"]}
    request.session.save()
    return response
