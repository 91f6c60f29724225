"""Every game, by the key that its tables are stored with."""

from .beat_the_dealer.rules import BeatTheDealer
from .game import AnyGame, GameWithRival, OneDealGame, QuickGame
from .quad.rules import Quad
from .quick.rules import Salute, War
from .thirty_eight.rules import ThirtyEight

_ALL: tuple[AnyGame, ...] = (
    ThirtyEight(),
    Quad(),
    BeatTheDealer(),
    War(),
    Salute(),
)

GAMES: dict[str, AnyGame] = {game.key: game for game in _ALL}
ONE_DEAL_GAMES = {key: game for key, game in GAMES.items() if isinstance(game, OneDealGame)}
QUICK_GAMES = {key: game for key, game in GAMES.items() if isinstance(game, QuickGame)}
RIVAL_GAMES = {key: game for key, game in GAMES.items() if isinstance(game, GameWithRival)}
