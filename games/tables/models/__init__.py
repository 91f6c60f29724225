from games.live.models import Topic

from .records import Answer, Move, Turn
from .seat import Seat
from .session import GameSession

__all__ = ["Answer", "GameSession", "Move", "Seat", "Topic", "Turn"]
