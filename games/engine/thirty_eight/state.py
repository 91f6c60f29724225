from enum import StrEnum, auto
from fractions import Fraction

from msgspec import Struct

from ..answers import Asking, Attempts, Question, gap_question
from ..arithmetic import Operation
from ..cards import card
from ..moves import Side

LINE = 38
ROUNDS = 10


class Mode(StrEnum):
    COMPETITIVE = auto()
    COOPERATIVE = auto()


class Options(Struct, frozen=True, kw_only=True):
    mode: Mode = Mode.COMPETITIVE
    site_scores: bool = False


class Phase(StrEnum):
    CUT = auto()
    PICK_SIDE = auto()
    PLAY = auto()
    SCORE = auto()
    OVER = auto()


class Player(Struct, frozen=True, omit_defaults=True):
    attempts: Attempts
    cut: str | None = None
    side: Side | None = None
    hand: tuple[str, ...] = ()
    committed: str | None = None  # one of the hand, until the cards turn up
    asked: Asking | None = None


class State(Struct, frozen=True):
    options: Options
    seed: str  # for the cuts
    phase: Phase
    deck: tuple[str, ...]
    players: tuple[Player, ...]
    tied_cuts: tuple[tuple[str, ...], ...] = ()
    picker: int | None = None  # won the cut, or has yet to reply to a partner's pick
    reveals: tuple[tuple[str, ...], ...] = ()  # each round's two cards, by seat
    discards: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return sum(map(difference, self.reveals))

    @property
    def waiting_on(self) -> frozenset[int]:
        return frozenset(seat for seat in range(2) if self._awaits(seat))

    def question(self, seat: int) -> Question | None:
        asked = self.players[seat].asked
        if asked is None:
            return None
        if asked is Asking.DIFFERENCE:
            first, second = self.reveals[-1]
            return gap_question(asked, card(first).value, card(second).value)
        scored = difference(self.reveals[-1])
        return Question(asked, Fraction(self.total - scored), Operation.ADD, Fraction(scored))

    def _awaits(self, seat: int) -> bool:
        player = self.players[seat]
        match self.phase:
            case Phase.CUT:
                return player.cut is None
            case Phase.PICK_SIDE:
                return self.picker in (None, seat)
            case Phase.PLAY:
                return player.committed is None
        return player.asked is not None


def difference(reveal: tuple[str, ...]) -> int:
    first, second = reveal
    return abs(int(card(first).value - card(second).value))
