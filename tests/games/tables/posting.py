"""Use the table's pages through the test client."""

from django.urls import reverse

from games.engine.storage import to_data
from games.tables.models import Answer, Move, Turn

HTMX = {"HX-Request": "true"}


def post_move(client, table, move, *, seat=0, count=None, headers=HTMX):
    table.reload()
    count = table.seating[seat].move_count if count is None else count
    data = {"seat": seat, "count": count, **to_data(move)}
    return client.post(reverse("tables:move", args=[table.pk]), data, headers=headers)


def post(client, name, table, *args, **data):
    return client.post(reverse(f"tables:{name}", args=[table.pk, *args]), data, headers=HTMX)


def look(client, table, **query):
    return client.get(table.get_absolute_url(), query, headers=HTMX)


def stored(table):
    """Everything that a move could change."""
    table.reload()
    rows = [model.objects.filter(seat__table=table).values() for model in (Move, Turn, Answer)]
    return table.revision, table.state, list(table.seats.order_by("pk").values()), *map(list, rows)
