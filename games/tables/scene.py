"""What the templates need in order to draw a game from one seat's point of view."""

from typing import Any

from .models import GameSession, Seat


def scene(table: GameSession, position: object, seat: Seat | None) -> dict[str, Any]:
    """Templates get the seat's view and never the state, so they cannot show a hidden card."""
    return {
        "table": table,
        "seats": table.seating,
        "me": seat,
        "in_play": table.status == GameSession.Status.PLAYING,
        "view": table.engine.view(position, seat.number if seat else None),
        "game_template": f"tables/{table.game}/_game.html",
    }
