"""The protocol that every game follows."""

from enum import StrEnum, auto
from random import Random
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from .events import Event
from .moves import Move, Side

State = TypeVar("State")
View = TypeVar("View")
Options = TypeVar("Options", bound=Struct)


class Level(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


class Outcome(StrEnum):
    WON = auto()
    LOST = auto()
    PUSH = auto()


class SeatResult(Struct, frozen=True):
    outcome: Outcome
    points: int  # the final total, cards won or rounds won
    side: Side | None = None


class Game(Protocol[State, View, Options]):
    """Seats are numbered from 0. States are frozen, and hold no names."""

    key: str  # stored with every table, and names the game's template folder
    title: str
    seat_counts: range
    options_type: type[Options]  # every field has a default

    def start(self, seats: int, options: Options, seed: str) -> State: ...

    def waiting_on(self, state: State) -> frozenset[int]:
        """The seats that the game needs a move from; none once it is over."""

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, tuple[Event, ...]]:
        """Return the next state and what happened, or raise `Refusal`."""

    def view(self, state: State, seat: int | None) -> View:
        """All that a seat may see. `None` is an onlooker, who sees no hidden card or mistake."""

    def turns_each(self, state: State) -> int:
        """How many turns each seat has in the whole game."""

    def result(self, state: State) -> tuple[SeatResult, ...] | None:
        """How each seat did, once the game is over."""

    def computer_move(self, view: View, level: Level, rng: Random) -> Move:
        """The next move for a seat that the game is waiting on."""

    def dump(self, state: State) -> dict[str, Any]:
        """The state as JSON data, with its format version."""

    def load(self, data: dict[str, Any]) -> State:
        """Read what `dump` wrote, in this release or an earlier one."""


AnyGame = Game[Any, Any, Any]
