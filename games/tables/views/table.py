"""The table page, and the moves made on it."""

from functools import partial
from http import HTTPStatus

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import live
from games.engine.game import Outcome
from games.engine.refusals import Reason, Refusal
from games.engine.skills import BEFORE_READING

from .. import play, wording
from ..access import Visit, at_table, visit_to
from ..coaching import coaching, plays_ahead
from ..host import Unavailable
from ..http import is_htmx, send_to
from ..models import GameSession, Seat
from ..posting import posted_moves
from ..prepared import Lookup
from ..scene import has_missed, scene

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
        play.make_moves(visit.table, seat.number, *posted_moves(request.POST))
    except play.AlreadySaved:
        notice = "" if "moves" in request.POST else _("That move is already saved.")
        return render_table(request, visit, number, notice=notice)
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
    if revision := _revision_if_foreseen(request, visit, seat):
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={"Revision": revision})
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
    seat, pass_to = _who_has_the_device(visit, seat_number)
    interlude = _interlude(visit)
    can_move = bool(seat and _may_move(table, seat) and not (access.hold or interlude))
    context = scene(table, table.position, seat)
    if seat and can_move:
        context |= coaching(table, seat, context["view"], access.look)
    context |= {
        "feed": feed,
        "access": access,
        "interlude": interlude,
        "own_seat": visit.own_seat,
        "pass_to": pass_to,
        "can_move": can_move,
        "acting": can_move and seat and seat.awaited,
        "shared": table.is_shared,
        "awaited_names": [other.name for other in table.seating if other.awaited],
        "winners": [other.name for other in table.seating if other.outcome == Outcome.WON],
        "absent": _seats_keeping_others_waiting(visit),
        "first_game": SimpleLazyObject(lambda: bool(seat and _is_first_game(table, seat))),
        "few_words": _wants_few_words(visit),
        "partial_url": table.get_absolute_url() + (f"?seat={seat.number}" if seat else ""),
        "is_partial": is_htmx(request),
        "posted": request.POST if status != HTTPStatus.OK else {},
        **messages,
    }
    if is_htmx(request):
        return render(request, context["game_template"], context, status=status, using="jinja2")
    return render(request, "tables/table.html", context, status=status)


def _interlude(visit: Visit) -> str:
    access = visit.access
    return access.rounds.interlude if access.rounds and not access.hold else ""


def _revision_if_foreseen(request: HttpRequest, visit: Visit, seat: Seat) -> int | None:
    """The page's new revision, if it has played on by itself and there is nothing to tell it."""
    table = visit.table
    if "since" not in request.POST or visit.access.go_to or _interlude(visit) or not seat.awaited:
        return None
    if not plays_ahead(table, seat) or has_missed(table.engine.view(table.position, seat.number)):
        return None
    revision = _follow(visit).revision
    return revision if request.POST["since"] == str(revision - 1) else None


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
    if own is None or visit.access.look.is_older:
        return False
    return (own.skill or visit.table.options.get("skill")) in BEFORE_READING


def _is_first_game(table: GameSession, seat: Seat) -> bool:
    if seat.turn_count or not seat.player_id or not seat.awaited:
        return False
    return not _played.first(seat.player_id, table.game)


@Lookup
def _played(player_id: int, game: str) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player_id, table__game=game, own_turns__gt=0).only("pk")[:1]
