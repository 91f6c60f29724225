"""Sitting down, standing up, standing in, and what comes after a game."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import live
from games.engine.refusals import Refusal

from .. import play, presence, wording
from ..access import Visit, at_table
from ..host import Unavailable, host
from ..http import is_htmx, next_path, send_to
from ..models import GameSession
from .table import render_table


@require_POST
@at_table
def start_now(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _attempt(request, visit, lambda: play.start_now(visit.table, asked_by=visit.user_id))


@require_POST
@at_table
def stand_up(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat = visit.require_seat()
    return _attempt(
        request, visit, lambda: play.stand_up(visit.table, seat.number), visit.access.leave_url
    )


@require_POST
@at_table
def hand_over(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    if number >= len(visit.table.seating):
        raise Http404
    only_if_idle = not (
        visit.access.manages or visit.access.is_shut_out(visit.table.seating[number])
    )
    return _attempt(
        request, visit, lambda: play.hand_over(visit.table, number, only_if_idle=only_if_idle)
    )


@require_POST
@at_table
def take_back(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat = visit.require_seat()
    return _attempt(request, visit, lambda: play.take_back(visit.table, seat.number))


@live.slow
@require_POST
@at_table
def end(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.access.manages:
        raise Http404
    presence.call_in_answers(visit.table.seats.all())
    return _attempt(request, visit, lambda: play.end_table(visit.table))


@require_POST
@at_table
def play_again(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit.require_seat()
    try:
        visit.require_no_hold()
        if not (visit.table.is_over and visit.access.can_play_again()):
            raise Unavailable(_("That game is not open now."))
        return send_to(request, host().play_again(request, visit.table).get_absolute_url())
    except Unavailable as error:
        return render_table(request, visit, status=HTTPStatus.CONFLICT, problem=str(error))


@require_POST
@at_table
def still_working(request: HttpRequest, visit: Visit) -> HttpResponse:
    presence.mark_working(visit.require_seat())
    if visit.table.status == GameSession.Status.WAITING and not visit.access.hold:
        host().gather(visit.table)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
@at_table
def gone_away(request: HttpRequest, visit: Visit) -> HttpResponse:
    presence.mark_away(visit.require_seat())
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _attempt(
    request: HttpRequest, visit: Visit, action: Callable[[], None], then: str = ""
) -> HttpResponse:
    """Do it and go on to `then`, the form's `next` or the table; or show why it cannot be done."""
    try:
        visit.require_no_hold()
        action()
    except (Refusal, Unavailable) as error:
        problem = wording.refusal(error) if isinstance(error, Refusal) else str(error)
        return render_table(request, visit, status=HTTPStatus.CONFLICT, problem=problem)
    then = next_path(request) or then
    if is_htmx(request) and not then:
        return render_table(request, visit)
    return send_to(request, then or visit.table.get_absolute_url())
