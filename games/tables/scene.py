"""What the templates need in order to draw a game from one seat's point of view."""

from typing import Any

from .models import GameSession, Seat


def scene(table: GameSession, position: object, seat: Seat | None) -> dict[str, Any]:
    """Templates get the seat's view and never the state, so they cannot show a hidden card."""
    view = table.engine.view(position, seat.number if seat else None)
    return {
        "table": table,
        "seats": table.seating,
        "me": seat,
        "in_play": table.status == GameSession.Status.PLAYING,
        "view": view,
        "missed": _missed(view),
        "by_stand_in": bool(seat and seat.stand_in_worked_last),
        "replaying": False,
        "problem": "",
        "notice": "",
        "few_words": False,
        "game_template": f"tables/{table.game}/_game.html",
    }


def _missed(view: object) -> bool:
    """Whether the seat's last answer was wrong, be it to a question or in a calculation."""
    holders = (view, getattr(view, "workspace", None))
    feedbacks = (getattr(holder, "feedback", None) for holder in holders)
    return any(feedback and not feedback.correct for feedback in feedbacks)
