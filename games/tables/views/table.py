"""The table page, and the moves made on it."""

from functools import partial
from http import HTTPStatus
from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST, require_safe

from games import live
from games.engine.game import Outcome
from games.engine.moves import Move
from games.engine.refusals import Reason, Refusal
from games.engine.skills import BEFORE_READING
from games.engine.typed import MAX_LENGTH
from games.engine.words import in_figures

from .. import play, wording
from ..access import Visit, at_table, visit_to
from ..host import Unavailable
from ..http import is_htmx, send_to
from ..models import GameSession, Seat
from ..scene import scene

# The refusals that tapping can meet, which `_glance.html` shows to a child who cannot read.
_IN_SIGNS = (Reason.BELOW_ZERO, Reason.NOTHING_TYPED)


@require_safe
@at_table
def show(request: HttpRequest, visit: Visit) -> HttpResponse:
    # On a shared device, `seat` uncovers a hand only `at` one revision, so Back finds it covered.
    current = request.GET.get("at") in (None, str(visit.table.revision))
    return render_table(request, visit, request.GET.get("seat") if current else None)


@require_POST
@at_table
def move(request: HttpRequest, visit: Visit) -> HttpResponse:
    number = request.POST.get("seat")
    if (seat := visit.seat_on_device(number)) is None:
        raise Http404
    before = {other.pk: other.topic_revision for other in visit.table.seating}
    try:
        visit.require_no_hold()
        play.make_move(visit.table, seat.number, *_posted_move(request))
    except play.AlreadySaved:
        return render_table(request, visit, number, notice=_("That move is already saved."))
    except Refusal as refusal:
        problem = wording.refusal(refusal)
        in_signs = refusal.reason if refusal.reason in _IN_SIGNS and _wants_few_words(visit) else ""
        status = HTTPStatus.UNPROCESSABLE_ENTITY
        return render_table(request, visit, number, status, problem=problem, in_signs=in_signs)
    except Unavailable as error:
        return render_table(request, visit, number, HTTPStatus.CONFLICT, problem=str(error))
    for other in visit.table.seating:
        if other not in visit.seats_on_device and other.topic_revision != before[other.pk]:
            live.push(other.topic, partial(_show_partner, visit, other))
    if is_htmx(request):
        return render_table(request, visit, number)
    expires = f"&at={visit.table.revision}" if len(visit.seats_on_device) > 1 else ""
    return redirect(f"{visit.table.get_absolute_url()}?seat={seat.number}{expires}")


def render_table(
    request: HttpRequest,
    visit: Visit,
    seat_number: str | None = None,
    status: int = HTTPStatus.OK,
    **messages: str,
) -> HttpResponse:
    table, access = visit.table, visit.access
    # Also after a move: its reply carries the newest revision, so no refresh would bring the call.
    if access.go_to:
        return send_to(request, access.go_to)
    feed = _follow(visit)
    if live.unchanged(request, feed):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    table.show_computer_as(access.look.opponent)
    seat, pass_to = _who_has_the_device(visit, seat_number)
    can_move = bool(seat and _may_move(table, seat) and not access.hold)
    context: dict[str, Any] = {
        **scene(table, table.position, seat),
        "feed": feed,
        "access": access,
        "own_seat": visit.own_seat,
        "pass_to": pass_to,
        "can_move": can_move,
        "acting": can_move and seat and seat.awaited,
        "shared": table.is_shared,
        "awaited_names": [other.name for other in table.seating if other.awaited],
        "winners": [other.name for other in table.seating if other.outcome == Outcome.WON],
        "absent": _seats_keeping_others_waiting(visit),
        "first_game": bool(seat and _is_first_game(table, seat)),
        "few_words": _wants_few_words(visit),
        "partial_url": table.get_absolute_url() + (f"?seat={seat.number}" if seat else ""),
        "is_partial": is_htmx(request),
        "posted": request.POST if status != HTTPStatus.OK else {},
        **messages,
    }
    if is_htmx(request):
        return render(request, context["game_template"], context, status=status, using="jinja2")
    return render(request, "tables/table.html", context, status=status)


def _show_partner(movers_visit: Visit, seat: Seat, request: HttpRequest) -> HttpResponse:
    """The partner's refresh, from the table that the move has left in memory."""
    visit = visit_to(request, movers_visit.table)
    # If the class has changed since the table was read, its assignment may be out of date too.
    if (
        visit
        and visit.seats_on_device == [seat]
        and visit.access.revisions == movers_visit.access.revisions
    ):
        return render_table(request, visit)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _follow(visit: Visit) -> live.Feed:
    """The page's feed, at a revision no newer than the table in memory.

    A page that claimed a newer one would never fetch the cards that it had missed.
    """
    table, access = visit.table, visit.access
    table.reload_until_consistent()
    if as_read := {seat.topic: seat.topic_revision or 0 for seat in visit.seats_on_device}:
        return live.follow(access.topics, known={**access.revisions, **as_read})
    feed = live.follow([table.topic, *access.topics], known=access.revisions)
    table.reload()
    table.reload_until_consistent()
    return feed


def _posted_move(request: HttpRequest) -> tuple[int, Move]:
    fields = request.POST.dict()
    for name in ("version", "meaning"):  # These are for the server to say.
        fields.pop(name, None)
    fields |= {name: _without_words(fields[name]) for name in ("text", "answer") if name in fields}
    try:
        move_count = msgspec.convert(fields.get("count"), int, strict=False)
        return move_count, msgspec.convert(fields, Move, strict=False)
    except msgspec.ValidationError:
        raise Unavailable(_("Part of that move is missing. Please try it again.")) from None


def _without_words(text: str) -> str:
    """Put dictated words into figures and signs, by the catalog's list as well as the engine's."""
    # Translators: a word list in the form that games/engine/words describes, of any length.
    # A language that has a list in that folder needs only a line here.
    words = pgettext("word list for calculations", "+ plus")
    return text if len(text) > MAX_LENGTH else in_figures(text, words)


def _who_has_the_device(visit: Visit, number: str | None) -> tuple[Seat | None, Seat | None]:
    """The seat whose cards may show, or else the one to pass the device to."""
    own, seats = visit.own_seat, visit.seats_on_device
    awaited = [seat for seat in seats if seat.awaited and not seat.waits_for_the_child]
    if len(seats) < 2 or not awaited:
        return own, None
    asked = visit.seat_on_device(number)
    return (asked, None) if asked in awaited else (None, awaited[0])


def _may_move(table: GameSession, seat: Seat) -> bool:
    return table.status == GameSession.Status.PLAYING and not seat.stand_in


def _seats_keeping_others_waiting(visit: Visit) -> list[Seat]:
    """The people who are keeping this visitor waiting, and whose seats could be handed over."""
    own = visit.own_seat
    if visit.access.hold or (own and (own.awaited or own.stand_in)):
        return []
    people = [seat for seat in visit.table.seating if seat.player_id and not seat.stand_in]
    return [seat for seat in people if seat.awaited] if len(people) > 1 else []


def _wants_few_words(visit: Visit) -> bool:
    own = visit.own_seat
    return own is not None and (own.skill or visit.table.options.get("skill")) in BEFORE_READING


def _is_first_game(table: GameSession, seat: Seat) -> bool:
    if seat.turn_count or not seat.player_id or not seat.awaited:
        return False
    played = Seat.objects.filter(player=seat.player_id, table__game=table.game, own_turns__gt=0)
    return not played.exists()
