from .records import Answer, Move, Turn
from .seat import Seat
from .session import GameSession
from .topic import Topic

__all__ = ["Answer", "GameSession", "Move", "Seat", "Topic", "Turn"]
