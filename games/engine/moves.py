"""What a player can do. Tags and field names are stored, and are what the table's forms post."""

from enum import StrEnum, auto

from msgspec import Struct

from .arithmetic import Operation


class Side(StrEnum):
    OVER = auto()
    UNDER = auto()


class _Move(Struct, frozen=True, tag_field="kind"):
    pass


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


class TakeStep(_Move, frozen=True, tag="step"):
    """Join two pieces, named by their ids, and say what they make."""

    left: str
    operation: Operation
    right: str
    answer: str


class TypeCalculation(_Move, frozen=True, tag="type"):
    text: str


class Undo(_Move, frozen=True, tag="undo"):
    pass


class AskHint(_Move, frozen=True, tag="hint"):
    pass


class Finish(_Move, frozen=True, tag="finish"):
    """Stand on what has been built."""


class Pass(_Move, frozen=True, tag="pass"):
    pass


class GiveAnswer(_Move, frozen=True, tag="answer"):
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
