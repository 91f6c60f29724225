"""What a player can do. Tags and field names are stored, and are what the table's forms post."""

from enum import StrEnum, auto
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from .arithmetic import Operation
from .hints import Hint
from .pieces import Link
from .storage import from_data

# Moves of versions 1 and 2 were stored without their meaning, and are read again to be replayed.
# So a change to what accepted text means, or to what a hint tells, must pass them by.
VERSION = 3


class Side(StrEnum):
    OVER = auto()
    UNDER = auto()


class _Move(Struct, frozen=True, tag_field="kind"):
    pass


class _Written(_Move, frozen=True, kw_only=True, omit_defaults=True):
    """A move with text in it, or one that asks for some. `Game.resolve` gives it a `meaning`."""

    version: int = VERSION


class Claimed(Struct, frozen=True, array_like=True):
    """A typed sum and its result, as `dump_expression` writes them, and the pieces it joins."""

    asked: Any
    given: str
    links: tuple[Link, ...]


class Reading(Struct, frozen=True, omit_defaults=True):
    """What a typed calculation comes to, as far as its first wrong claim."""

    claims: tuple[Claimed, ...] = ()
    afresh: bool = False  # starts again from the bare cards
    claims_target: bool = False  # its last line has no result, and so says that it is the target
    run_on: bool = False
    to_retype: str = ""  # from the wrong claim onwards


class Cut(_Move, frozen=True, tag="cut"):
    pass


class PickSide(_Move, frozen=True, tag="pick-side"):
    side: Side


class PlayCard(_Move, frozen=True, tag="play-card"):
    card: str


class SetJokers(_Move, frozen=True, tag="set-jokers"):
    value: int


class Deal(_Move, frozen=True, tag="deal"):
    """Ask for the next cards, having seen how the last turn or round went."""


class TakeCard(_Move, frozen=True, tag="take-card"):
    pass


class TakeStep(_Written, frozen=True, tag="step"):
    """Join two pieces, named by their ids, and say what they make."""

    left: str
    operation: Operation
    right: str
    answer: str
    meaning: str | None = None  # the answer, as `dump_expression` writes it


class TypeCalculation(_Written, frozen=True, tag="type"):
    text: str
    meaning: Reading | None = None


class Undo(_Move, frozen=True, tag="undo"):
    pass


class AskHint(_Written, frozen=True, tag="hint"):
    meaning: Hint | None = None


class Finish(_Move, frozen=True, tag="finish"):
    """Stand on what has been built."""


class Pass(_Move, frozen=True, tag="pass"):
    pass


class GiveAnswer(_Written, frozen=True, tag="answer"):
    """Reply to the question that the game is asking: a difference, a total or a distance."""

    answer: str
    meaning: str | None = None  # as `dump_expression` writes it


class PlayProblem(_Written, frozen=True, tag="problem"):
    """Answer one of the cards held in a quick game, named by its place in the hand."""

    card: int
    answer: str
    meaning: str | None = None  # as `dump_expression` writes it


class SkipProblem(_Move, frozen=True, tag="skip"):
    card: int


Move = (
    Cut
    | PickSide
    | PlayCard
    | SetJokers
    | Deal
    | TakeCard
    | TakeStep
    | TypeCalculation
    | Undo
    | AskHint
    | Finish
    | Pass
    | GiveAnswer
    | PlayProblem
    | SkipProblem
)


def is_resolved(move: Move) -> bool:
    return getattr(move, "meaning", "") is not None


def load_move(data: object, version: int) -> Move:
    """A move that was stored when `VERSION` was this, to be played again."""
    move = from_data(data, Move)
    is_old = version < VERSION and isinstance(move, _Written)
    return cast(Move, replace(move, version=version) if is_old else move)
