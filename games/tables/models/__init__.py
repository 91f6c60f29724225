from games.live.topics import Topic

from .records import Answer, Move, Turn
from .session import GameSession, Seat

__all__ = ["Answer", "GameSession", "Move", "Seat", "Topic", "Turn"]
