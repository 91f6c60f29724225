"""What a player can do. Tags and field names are stored, and are what the table's forms post."""

from enum import StrEnum, auto
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from .arithmetic import Operation
from .storage import from_data

# Raise this when text that was accepted comes to mean something else, or a hint to tell
# something else, and keep the old way.
VERSION = 2


class Side(StrEnum):
    OVER = auto()
    UNDER = auto()


class _Move(Struct, frozen=True, tag_field="kind"):
    pass


class _Written(_Move, frozen=True, kw_only=True, omit_defaults=True):
    """A move with text in it, or one that asks for some. It means what it did when it was made."""

    version: int = VERSION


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


class TypeCalculation(_Written, frozen=True, tag="type"):
    text: str


class Undo(_Move, frozen=True, tag="undo"):
    pass


class AskHint(_Written, frozen=True, tag="hint"):
    pass


class Finish(_Move, frozen=True, tag="finish"):
    """Stand on what has been built."""


class Pass(_Move, frozen=True, tag="pass"):
    pass


class GiveAnswer(_Written, frozen=True, tag="answer"):
    """Reply to the question that the game is asking: a difference, a total or a distance."""

    answer: str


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
)


def load_move(data: object, version: int) -> Move:
    """A move that was stored when `VERSION` was this, to be played again."""
    move = from_data(data, Move)
    is_old = version < VERSION and isinstance(move, _Written)
    return cast(Move, replace(move, version=version) if is_old else move)
