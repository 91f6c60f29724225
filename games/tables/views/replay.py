from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..access import Visit, at_table
from ..models import Move, Seat
from ..replay import Line, story
from ..scene import scene

_LINES_SHOWN = 5


@require_safe
@at_table
def step_through(request: HttpRequest, visit: Visit) -> HttpResponse:
    table, open_to_view = visit.table, _seats_open_to(visit)
    seat = _point_of_view(open_to_view, request.GET.get("seat"))
    lines = story(table, open_to_view)
    page = Paginator(lines, 1).get_page(request.GET.get("move"))
    line = page[0] if lines else None
    start = max(0, min(page.number - 1 - _LINES_SHOWN // 2, len(lines) - _LINES_SHOWN))
    context = {
        **scene(table, line.position if line else table.position, seat),
        "access": visit.access,
        "replaying": True,
        "points_of_view": open_to_view,
        "line": line,
        "by_stand_in": _stand_in_played_last(lines[: page.number], seat),
        "in_play": True,
        "window": lines[start : start + _LINES_SHOWN],
        "window_start": start + 1,
        "turn_ends": [
            number for number, line in enumerate(lines, 1) if line.ends_turn and line.seat is seat
        ],
        "page": page,
    }
    return render(request, "tables/replay.html", context)


def _stand_in_played_last(lines: list[Line], seat: Seat) -> bool:
    makers = [line.made_by for line in lines if line.ends_turn and line.seat is seat]
    return makers[-1:] == [Move.Maker.STAND_IN]


def _seats_open_to(visit: Visit) -> list[Seat]:
    """Whose hands, misses and hints may show. For a child: their own, once the game is over."""
    table, access = visit.table, visit.access
    if access.manages:
        return [seat for seat in table.seating if seat.player_id not in access.not_taught]
    if not table.is_over:
        raise Http404
    return [visit.require_seat()]


def _point_of_view(seats: list[Seat], number: str | None) -> Seat:
    asked = (seat for seat in seats if str(seat.number) == number)
    people = (seat for seat in seats if seat.player_id)
    return next(asked, next(people, seats[0]))
