"""The protocol that every game follows."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from random import Random
from typing import Any, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from .arithmetic import Arithmetic, Value
from .events import Event
from .marks import Scoring
from .moves import Move, Side
from .refusals import Reason, Refusal
from .rival import Record
from .skills import Practice
from .solver import Solution

State = TypeVar("State")
View = TypeVar("View")
Options = TypeVar("Options", bound=Struct)


class Strength(StrEnum):
    """How well the computer plays."""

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

    def resolve(self, state: State, seat: int, move: Move) -> Move:
        """The move with its `meaning`, which is how it is stored. It may raise `Refusal`."""

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, tuple[Event, ...]]:
        """The next state and what happened, for a move that is resolved or not. Or `Refusal`."""

    def view(self, state: State, seat: int | None) -> View:
        """All that a seat may see. `None` is an onlooker, who sees no hidden card or mistake."""

    def turns_each(self, state: State) -> int:
        """How many turns each seat has in the whole game."""

    def result(self, state: State) -> tuple[SeatResult, ...] | None:
        """How each seat did, once the game is over."""

    def computer_move(self, view: View, strength: Strength, rng: Random) -> Move:
        """The next move for a seat that the game is waiting on."""

    def dump(self, state: State) -> dict[str, Any]:
        """The state as JSON data, with its format version."""

    def load(self, data: dict[str, Any]) -> State:
        """Read what `dump` wrote, in this release or an earlier one."""


@runtime_checkable
class OneDealGame(Game[State, View, Options], Protocol):
    """A game whose deals can be set for a number talk."""

    # The goal: to make the target with the most cards, or else to come nearest with them all.
    counts_cards: bool
    hand_sizes: range
    # How many of a turn's last cards its mark goes by.
    cards_judged: int

    def best(
        self, cards: Sequence[Value], target: Value, arithmetic: Arithmetic
    ) -> Solution | None:
        """None if the deal allows no play."""

    def start_from(self, cards: Sequence[Value], target: Value, options: Options) -> State:
        """One turn for one seat, already dealt. Raises `ValueError` for an impossible deal."""


@runtime_checkable
class SkillGame(Game[State, View, Options], Protocol):
    """A game that can be dealt to measure. `start` is `deal` and then `start_dealt`."""

    skill_for_each_seat: bool  # or else one for the table
    dealt_type: type[Struct]

    def deal(self, practices: Sequence[Practice], options: Options, seed: str) -> Any:
        """The whole game's cards, as a `dealt_type`, given what each seat practices."""

    def start_dealt(self, dealt: Any, options: Options, seed: str) -> State: ...


@runtime_checkable
class GameWithMarks(Game[State, View, Options], Protocol):
    def scored_by(self, opening: State, scoring: Scoring, seed: str) -> State:
        """An opening position, to be played by this rule."""


@runtime_checkable
class QuickGame(Game[State, View, Options], Protocol):
    """A game that the page can play on with, while its answers are on their way."""

    def look_ahead(self, state: State, seat: int) -> Mapping[int, Any]:
        """How the rounds to come can go. It gives the other seat's cards away."""


@runtime_checkable
class GameWithOdds(Game[State, View, Options], Protocol):
    def odds(self, view: View) -> tuple[int, int] | None:
        """Once a hand is finished: how many unseen cards would have helped, out of how many."""


@runtime_checkable
class GameWithRival(Game[State, View, Options], Protocol):
    def matched_move(self, view: View, record: Record, rng: Random) -> Move:
        """As `computer_move`, for a computer that is matched to whoever has this record.

        Give each move of a turn an `rng` with the same seed, so that it keeps to one aim.
        """


@runtime_checkable
class GameWithQuestions(Game[State, View, Options], Protocol):
    """A game whose arithmetic comes after each turn, in the same questions for every seat."""

    def questions_per_turn(self, state: State) -> int: ...

    def is_asked(self, state: State, seat: int) -> bool:
        """Whether the seat has a question to answer now."""


AnyGame = Game[Any, Any, Any]

_Item = TypeVar("_Item")


def check_seat_count(game: AnyGame, seats: int) -> None:
    if seats not in game.seat_counts:
        raise ValueError(f"{game.title} cannot be played with {seats} at the table.")


def check_turn(seat: int, may_move: frozenset[int]) -> None:
    if not may_move:
        raise Refusal(Reason.GAME_OVER)
    if seat not in may_move:
        raise Refusal(Reason.NOT_YOUR_TURN)


def with_seat(items: tuple[_Item, ...], seat: int, item: _Item) -> tuple[_Item, ...]:
    """A copy of a tuple that has an item for each seat, with one of them changed."""
    return (*items[:seat], item, *items[seat + 1 :])


def most_points_win(points: Sequence[int]) -> tuple[SeatResult, ...]:
    most = max(points)
    return tuple(SeatResult(Outcome.WON if n == most else Outcome.LOST, n) for n in points)
