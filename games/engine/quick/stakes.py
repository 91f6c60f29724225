"""Who wins what in a round."""

from collections.abc import Callable
from fractions import Fraction

from .state import Play, State

# For a round, the seat, its play and the other seat's: whether the seat takes the prize.
TakesPrize = Callable[[State, int, int, Play, Play], bool]


def height(state: State, seat: int, card: int) -> Fraction:
    hand = state.hands[seat]
    value = hand[card].value
    if not state.goes_by_place:
        return value
    return Fraction(sum(problem.value < value for problem in hand), len(hand))


def is_higher(state: State, number: int, seat: int, own: Play, other: Play) -> bool:
    """Equal answers both take the prize."""
    return not other.right or height(state, seat, own.card) >= height(state, 1 - seat, other.card)


def follows_suit(state: State, number: int, seat: int, own: Play, other: Play) -> bool:
    return state.suits[seat][own.card] == state.prizes[number].suit


def stars(
    state: State, takes_prize: TakesPrize, number: int, seat: int, own: Play, other: Play
) -> tuple[int, int]:
    """What the seat and then the other win in this round, counting from 0."""

    def won(seat: int, own: Play, other: Play) -> int:
        prize = state.prizes[number].stars
        return own.right and 1 + prize * takes_prize(state, number, seat, own, other)

    return int(won(seat, own, other)), int(won(1 - seat, other, own))
