"""Why a move was turned down. The web layer words and translates each reason."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """A trailing comment names the parameters that come with the reason."""

    GAME_OVER = auto()
    NOT_YOUR_TURN = auto()
    NOT_NOW = auto()

    NO_SUCH_CARD = auto()
    CARD_NOT_THERE = auto()  # value
    CARD_USED_TWICE = auto()  # value

    OPERATION_NOT_IN_PLAY = auto()  # operation
    UNEVEN_DIVISION = auto()  # left, right
    DIVISION_BY_ZERO = auto()
    BELOW_ZERO = auto()  # left, right

    NOTHING_TYPED = auto()
    NOT_A_NUMBER = auto()
    TOO_LONG = auto()  # limit
    TOO_DEEP = auto()  # limit
    TOO_MANY_OPERATIONS = auto()  # limit
    UNKNOWN_SYMBOL = auto()  # symbol
    UNMATCHED_BRACKET = auto()
    UNREADABLE = auto()
    RESULT_MISSING = auto()
    WHOLE_NUMBER_AS_FRACTION = auto()
    REMAINDER = auto()
    ROUNDED = auto()  # value
    NOTHING_TO_TAKE_FROM = auto()

    JOKER_VALUE_OUT_OF_RANGE = auto()  # lowest, highest
    ONE_EXPRESSION_ONLY = auto()
    NOTHING_TO_UNDO = auto()
    TARGET_NOT_MADE = auto()  # target
    CARDS_LEFT_OVER = auto()
    NO_MORE_CARDS = auto()
    HINTS_OFF = auto()
    NO_MORE_HINTS = auto()


class Refusal(Exception):
    """A move that changes nothing. A wrong answer is not one: it is accepted, and marked."""

    def __init__(self, reason: Reason, **params: object) -> None:
        super().__init__(reason, params)
        self.reason = reason
        self.params = params
