from fractions import Fraction
from random import Random

from ..arithmetic import Value
from ..game import Strength
from ..moves import Deal, Finish, Move, Pass, SetJokers, TypeCalculation
from ..rival import PastPlay, Record
from ..solver import Solution, most_cards, solution_using
from .state import JOKER_VALUES, NEW_CARDS, Phase
from .view import View

# Unless it is hard, only this many of the newest cards are looked at.
_GLANCE = 5
# The sizes of solution that it looks for, in order. It takes the first that it finds.
_EASY_SIZES = (2, 1, 3)
_MEDIUM_SIZES = ((3, 2, 4, 1), (4, 3, 2, 1))
_GOOD_PLAY = 3  # with fewer cards, even the best play says little about a child
# Until a child has played, the matched computer finds the best play half of the time.
_STRANGER = Record((PastPlay(Fraction(3), Fraction(3)), PastPlay(Fraction(0), Fraction(3))))


def choose_move(view: View, strength: Strength, rng: Random) -> Move:
    if view.phase is Phase.SET_JOKERS:
        return SetJokers(rng.choice(JOKER_VALUES))
    if view.target is None:
        return Deal()
    return _play(view, _find(view, view.target, strength, rng))


def matched_move(view: View, record: Record, rng: Random) -> Move:
    if view.target is None:
        return choose_move(view, Strength.EASY, rng)
    values, arithmetic = [card.value for card in view.table], view.options.arithmetic
    record = record if record.plays else _STRANGER
    followed = record.play_to_follow(lambda play: play.achieved, rng)
    if followed.achieved >= followed.best and followed.achieved >= _GOOD_PLAY:
        reach = max(NEW_CARDS, *(int(play.achieved) for play in record.plays))
        return _play(view, most_cards(values[-reach:], view.target, arithmetic))
    sizes = range(int(followed.achieved), 0, -1)
    found = (solution_using(values[-_GLANCE:], view.target, arithmetic, size) for size in sizes)
    return _play(view, next(filter(None, found), None))


def _play(view: View, solution: Solution | None) -> Move:
    # A stand-in may find the target already made.
    made = view.winning_piece
    if made and (solution is None or made.card_count >= len(solution.cards)):
        return Finish()
    return TypeCalculation(solution.expression) if solution else Pass()


def _find(view: View, target: Value, strength: Strength, rng: Random) -> Solution | None:
    values = [card.value for card in view.table]
    arithmetic = view.options.arithmetic
    if strength is Strength.HARD:
        return most_cards(values, target, arithmetic)
    for size in _EASY_SIZES if strength is Strength.EASY else rng.choice(_MEDIUM_SIZES):
        if solution := solution_using(values[-_GLANCE:], target, arithmetic, size):
            return solution
    return None
