"""Who is at a table. Whoever the host does not admit gets a 404, as if it were not there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from .host import Access, Unavailable, host
from .http import send_to
from .models import GameSession, Seat
from .prepared import Lookup


@dataclass(frozen=True)
class Visit:
    table: GameSession
    access: Access
    user_id: int

    @property
    def own_seat(self) -> Seat | None:
        return self.table.seat_of(self.user_id)

    @property
    def seats_on_device(self) -> list[Seat]:
        """The seats played from this device: the visitor's own and their guests'."""
        if (own := self.own_seat) is None:
            return []
        return [own, *(seat for seat in self.table.seating if seat.kind == Seat.Kind.GUEST)]

    def seat_on_device(self, number: str | None) -> Seat | None:
        return next((seat for seat in self.seats_on_device if str(seat.number) == number), None)

    def require_seat(self) -> Seat:
        if (seat := self.own_seat) is None:
            raise Http404
        return seat

    def require_no_hold(self) -> None:
        if self.access.hold:
            raise Unavailable(self.access.hold)


def at_table(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Call the view with a `Visit` in place of the table's id."""

    @wraps(view)
    def admit(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return send_to(request, "/")
        table = _table.first(pk)
        if table is None or (visit := visit_to(request, table)) is None:
            raise Http404
        return view(request, visit, **kwargs)

    return admit


def visit_to(request: HttpRequest, table: GameSession) -> Visit | None:
    if request.user.is_authenticated and (access := host().access(request, table)):
        return Visit(table, access, request.user.pk)
    return None


@Lookup
def _table(pk: int) -> QuerySet[GameSession]:
    return GameSession.objects.select_related(*host().related).filter(pk=pk)
