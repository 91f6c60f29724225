"""What the templates need in order to draw a game from one seat's point of view."""

from typing import Any

from games.engine.game import AnyGame
from games.engine.registry import QUICK_GAMES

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
        "missed": has_missed(view),
        "by_stand_in": bool(seat and seat.stand_in_worked_last),
        "replaying": False,
        "problem": "",
        "notice": "",
        "few_words": False,
        "game_template": f"tables/{templates_of(table.engine)}/_game.html",
        "templates": f"tables/{templates_of(table.engine)}",
    }


def templates_of(game: AnyGame) -> str:
    """The folder, of which the quick games share one."""
    return "quick" if game.key in QUICK_GAMES else game.key


def has_missed(view: object) -> bool:
    """Whether the seat's last answer was wrong, be it to a question or in a calculation."""
    holders = (view, getattr(view, "workspace", None))
    feedbacks = (getattr(holder, "feedback", None) for holder in holders)
    return any(feedback and not feedback.correct for feedback in feedbacks)
