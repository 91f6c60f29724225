from random import Random

from msgspec import Struct

from ..answers import solve
from ..game import Level
from ..moves import Deal, Finish, GiveAnswer, Move, TakeCard, TypeCalculation
from ..solver import least_distance, nearest
from .state import Phase
from .view import View


class _Habits(Struct, frozen=True):
    # By size of hand, the distance that it is content with. It stands on any other size.
    content_with: dict[int, int]
    care: float  # how often it looks for the best calculation


_HABITS = {
    Level.EASY: _Habits({2: 3}, care=0.4),
    Level.MEDIUM: _Habits({2: 1, 3: 2}, care=0.85),
    Level.HARD: _Habits({2: 0, 3: 0, 4: 0}, care=1.0),
}


def choose_move(view: View, level: Level, rng: Random) -> Move:
    if view.phase is Phase.REVEAL:
        return Deal()
    if view.question:
        return GiveAnswer(str(solve(view.question)))
    if view.can_finish:
        return Finish()
    habits = _HABITS[level]
    hand = [card.value for card in view.hand]
    if view.can_take and _wants_card(hand, view, habits):
        return TakeCard()
    if rng.random() >= habits.care:
        return TypeCalculation(_at_a_glance(hand, view.target))
    best = nearest(hand, view.target, view.options.arithmetic)
    return TypeCalculation(f"{best.expression} = {best.value}")


def _wants_card(hand: list[int], view: View, habits: _Habits) -> bool:
    """A rule of thumb, as looking ahead through the deck would take seconds."""
    enough = habits.content_with.get(len(hand))
    return (
        enough is not None and least_distance(hand, view.target, view.options.arithmetic) > enough
    )


def _at_a_glance(hand: list[int], target: int) -> str:
    """Take the cards as they come, adding while below the target and subtracting otherwise."""
    total, *rest = hand
    text = str(total)
    for value in rest:
        text += f" + {value}" if total < target else f" - {value}"
        total += value if total < target else -value
    return f"{text} = {total}"
