"""What the coach explains on request."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from games import live
from games.engine.game import GameWithOdds
from games.engine.registry import GAMES

from ..access import Visit, at_table
from ..coaching import like_sum
from ..http import is_htmx


@require_safe
def how_to_play(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    context = {"title": gettext(GAMES[game].title), "rules": f"tables/{game}/_how_to_play.html"}
    return render(request, "tables/how_to_play.html", context)


@require_safe
@at_table
def show_me_how(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A sum like the one in hand, worked through. It is no move, and costs nothing."""
    seat = visit.seat_on_device(request.GET.get("seat")) or visit.require_seat()
    card = request.GET.get("card", "")
    is_number = card.isascii() and card.isdecimal() and len(card) < 3
    working = like_sum(visit.table, seat, int(card) if is_number else None)
    if working is None:
        raise Http404
    return render(request, "tables/_like_sum.html", {"working": working}, using="jinja2")


@live.slow
@require_safe
@at_table
def odds(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The chance that another card would have helped a finished hand."""
    table = visit.table
    game = table.engine
    if visit.access.keeps_solutions or not isinstance(game, GameWithOdds):
        raise Http404
    seat = visit.seat_on_device(request.GET.get("seat")) or visit.require_seat()
    counts = game.odds(game.view(table.position, seat.number))
    if counts is None:
        raise Http404
    context = {"table": table, "helpful": counts[0], "unseen": counts[1]}
    name = "_odds.html" if is_htmx(request) else "odds.html"
    return render(request, f"tables/{table.game}/{name}", context)
