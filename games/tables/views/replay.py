from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..access import Visit, at_table
from ..models import Seat
from ..replay import story
from ..scene import scene

_LINES_SHOWN = 5


@require_safe
@at_table
def step_through(request: HttpRequest, visit: Visit) -> HttpResponse:
    table, manages = visit.table, visit.access.manages
    seat = _point_of_view(visit, request.GET.get("seat"))
    lines = [line for line in story(table) if manages or line.seat is seat or not line.is_private]
    page = Paginator(lines, 1).get_page(request.GET.get("move"))
    line = page[0] if lines else None
    start = max(0, min(page.number - 1 - _LINES_SHOWN // 2, len(lines) - _LINES_SHOWN))
    context = {
        **scene(table, line.position if line else table.position, seat),
        "access": visit.access,
        "replaying": True,
        "line": line,
        "in_play": True,
        "window": lines[start : start + _LINES_SHOWN],
        "window_start": start + 1,
        "turn_ends": [
            number for number, each in enumerate(lines, 1) if each.ends_turn and each.seat is seat
        ],
        "page": page,
    }
    return render(request, "tables/replay.html", context)


def _point_of_view(visit: Visit, number: str | None) -> Seat:
    """A teacher may look from any seat. A child looks from their own, once the game is over."""
    seats, own = visit.table.seating, visit.own_seat
    if visit.access.manages:
        asked = (seat for seat in seats if str(seat.number) == number)
        people = (seat for seat in seats if seat.player_id)
        return next(asked, next(people, seats[0]))
    if own is None or not visit.table.is_over:
        raise Http404
    return own
