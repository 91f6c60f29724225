from games.live.topics import Topic

from .packs import Pack
from .records import Answer, Move, Turn
from .session import GameSession, Seat

__all__ = ["Answer", "GameSession", "Move", "Pack", "Seat", "Topic", "Turn"]
