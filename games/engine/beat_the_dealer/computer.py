from fractions import Fraction
from math import ceil
from random import Random

from msgspec import Struct

from ..answers import solve
from ..arithmetic import Arithmetic, Value
from ..game import Strength
from ..moves import Deal, Finish, GiveAnswer, Move, TakeCard, TypeCalculation
from ..rival import Record
from ..solver import least_distance, nearest
from .state import Phase
from .view import View


class _Habits(Struct, frozen=True):
    # By size of hand, the distance that it is content with. It stands on any other size.
    content_with: dict[int, int]
    care: float  # how often it looks for the best calculation


_HABITS = {
    Strength.EASY: _Habits({2: 3}, care=0.4),
    Strength.MEDIUM: _Habits({2: 1, 3: 2}, care=0.85),
    Strength.HARD: _Habits({2: 0, 3: 0, 4: 0}, care=1.0),
}
_USUAL_HAND = 4  # the matched computer goes past it only to hit the target
# How often it overlooks plays that beat its aim. It would otherwise win a little too often.
_NO_LUCKY_FINDS = 0.5
_GLANCES = 12  # the orders in which the matched computer tries its cards


def choose_move(view: View, strength: Strength, rng: Random) -> Move:
    if view.phase is Phase.REVEAL:
        return Deal()
    if view.question:
        return GiveAnswer(view.notation.write(solve(view.question)))
    if view.can_finish:
        return Finish()
    habits = _HABITS[strength]
    hand = [card.value for card in view.hand]
    if view.can_take and _wants_card(hand, view, habits):
        return TakeCard()
    if rng.random() >= habits.care:
        return TypeCalculation(_at_a_glance(hand, view))
    best = nearest(hand, view.target, view.options.arithmetic)
    return TypeCalculation(f"{best.expression} = {view.notation.write(best.value)}")


def matched_move(view: View, record: Record, rng: Random) -> Move:
    if not record.plays or view.phase is not Phase.BUILD or view.can_finish:
        return choose_move(view, Strength.EASY, rng)
    wanted = record.play_to_follow(lambda play: -play.achieved, rng).achieved
    hand, arithmetic = [card.value for card in view.hand], view.options.arithmetic
    may_take = view.can_take and (len(hand) < _USUAL_HAND or not wanted)
    if may_take and least_distance(hand, view.target, arithmetic) > wanted:
        return TakeCard()
    best = nearest(hand, view.target, arithmetic)
    plays = [(best.expression, best.value)]
    plays += [_any_play(hand, view, rng) for _glance in range(_GLANCES)]
    if rng.random() < _NO_LUCKY_FINDS:
        plays = [play for play in plays if abs(play[1] - view.target) >= wanted] or plays
    text, result = min(plays, key=lambda play: abs(abs(play[1] - view.target) - wanted))
    accuracy = min(record.aim(record.accuracy), 1)
    if view.misses_count and not view.has_missed and rng.random() > accuracy ** (len(hand) - 1):
        result = ceil(abs(result)) + Fraction(3)
    return TypeCalculation(f"{text} = {view.notation.write(result)}")


def _any_play(hand: list[Value], view: View, rng: Random) -> tuple[str, Fraction]:
    """The cards in some order, each joined to the result so far."""
    first, *rest = rng.sample(hand, len(hand))
    text, total = _operand(first), Fraction(first)
    for value in rest:
        results = {"+": total + value}
        if total >= value or view.options.allows_negatives:
            results["-"] = total - value
        if view.options.arithmetic is not Arithmetic.ADD_SUBTRACT:
            results["*"] = total * value
        sign = rng.choice(list(results))
        text = f"({text})" if sign == "*" and " " in text else text
        text, total = f"{text} {sign} {_operand(value)}", results[sign]
    return text, total


def _wants_card(hand: list[Value], view: View, habits: _Habits) -> bool:
    """A rule of thumb, as looking ahead through the deck would take seconds."""
    enough = habits.content_with.get(len(hand))
    if enough is None:
        return False
    # Distances are counted in the cards' smallest parts, such as eighths.
    parts = max(value.denominator for value in hand)
    return least_distance(hand, view.target, view.options.arithmetic) * parts > enough


def _at_a_glance(hand: list[Value], view: View) -> str:
    """Take the cards as they come, adding while below the target and subtracting otherwise."""
    total, *rest = hand
    text = _operand(total)
    for value in rest:
        adds = total < view.target or (total < value and not view.options.allows_negatives)
        text += f" {'+' if adds else '-'} {_operand(value)}"
        total += value if adds else -value
    return f"{text} = {view.notation.write(total)}"


def _operand(value: Value) -> str:
    return str(value) if value.denominator == 1 and value >= 0 else f"({value})"
