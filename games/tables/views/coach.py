"""What the coach explains on request."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from games import live
from games.engine.beat_the_dealer.state import MOST_CARDS
from games.engine.beat_the_dealer.view import View
from games.engine.registry import GAMES
from games.engine.solver import helpful_cards

from ..access import Visit, at_table
from ..http import is_htmx


@require_safe
def how_to_play(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    context = {"title": gettext(GAMES[game].title), "rules": f"tables/{game}/_how_to_play.html"}
    return render(request, "tables/how_to_play.html", context)


@live.slow
@require_safe
@at_table
def odds(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The chance that another card would have helped a finished hand of Beat the Dealer."""
    table = visit.table
    if visit.access.keeps_solutions:
        raise Http404
    seat = visit.seat_in_hand(request.GET.get("seat")) or visit.require_seat()
    view = table.engine.view(table.position, seat.number)
    if not isinstance(view, View) or view.review is None or len(view.hand) == MOST_CARDS:
        raise Http404
    hand = [card.value for card in view.hand]
    helpful = helpful_cards(hand, view.unseen, view.target, view.options.arithmetic)
    context = {"table": table, "helpful": helpful, "unseen": len(view.unseen)}
    name = "_odds.html" if is_htmx(request) else "odds.html"
    return render(request, f"tables/beat-the-dealer/{name}", context)
