"""How the two sides stand. Nothing here says anything about one child."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.engine.cards import RANKS

from .models import SECONDS_FOR_A_POINT, Player, Rally
from .timetable import Moment

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Each side's name, its face, and what is said if it wins.
_TEAMS = ((_("Foxes"), "fox", _("The Foxes win!")), (_("Owls"), "owl", _("The Owls win!")))
_CLASS_AND_DEALER = (
    (_("Our class"), "dragon", _("We beat the Dealer!")),
    (_("The Dealer"), "robot-hard", _("The Dealer wins this time.")),
)
# The Dealer earns what the class would if this share of its tries were right.
_DEALERS_SHARE = 0.7
_PRIZES = (4, 4, 8)  # in each round, for each child who votes
_FACE_UP = range(5, 10)  # A card nearer either end would leave nothing to decide.


@dataclass(frozen=True)
class Guess:
    """A side's vote on whether the hidden card is higher or lower than the one that shows."""

    shown: int
    hidden: int
    higher: int
    lower: int
    toss: bool  # settles a tied vote
    prize: int

    @property
    def says_higher(self) -> bool:
        return self.toss if self.higher == self.lower else self.higher > self.lower

    @property
    def is_right(self) -> bool:
        return bool(self.higher or self.lower) and self.says_higher == (self.hidden > self.shown)


@dataclass
class Side:
    name: "StrOrPromise"
    face: str
    cheer: "StrOrPromise"
    points: int = 0
    guess: Guess | None = None  # this round's. The Dealer makes none.


def sides_of(rally: Rally) -> list[Side]:
    return [Side(*about) for about in (_TEAMS if rally.in_teams else _CLASS_AND_DEALER)]


class Race:
    def __init__(self, rally: Rally, moment: Moment) -> None:
        players = list(rally.players.all())
        self.sides = sides_of(rally)
        self.right = sum(player.right for player in players)
        for number, side in enumerate(self.sides if rally.in_teams else self.sides[:1]):
            side.points = round(sum(one.points for one in players if one.side == number))
            guesses = [_guess(rally, players, number, index) for index in range(moment.round)]
            side.guess = guesses[-1]
            for guess in guesses[: moment.revealed]:
                if guess.is_right:
                    side.points += guess.prize
                elif not rally.in_teams:
                    self.sides[1].points += guess.prize
        if not rally.in_teams:
            seconds = sum(player.seconds_in_play(moment.played) for player in players)
            self.sides[1].points += int(_DEALERS_SHARE * seconds / SECONDS_FOR_A_POINT)
        # Where the track ends: about what a side has at the finish, and never less than the leader.
        usual = 100 * len(players) / (1 + rally.in_teams)
        self.length = max(usual, *(side.points for side in self.sides), 1)

    @property
    def winner(self) -> Side | None:
        behind, ahead = sorted(self.sides, key=lambda side: side.points)
        return ahead if ahead.points > behind.points else None


def _guess(rally: Rally, players: Sequence[Player], side: int, index: int) -> Guess:
    rng = Random(f"{rally.seed} {side} {index}")
    shown = rng.choice(_FACE_UP)
    hidden = rng.choice([value for value in range(1, len(RANKS) + 1) if value != shown])
    calls = Counter(player.calls[index] for player in players if player.side == side)
    voters = sum(player.calls[index] in Player.Call.values for player in players)
    prize = _PRIZES[index] * voters // (1 + rally.in_teams)
    higher, lower = calls[Player.Call.HIGHER], calls[Player.Call.LOWER]
    return Guess(shown, hidden, higher, lower, rng.random() < 0.5, prize)
