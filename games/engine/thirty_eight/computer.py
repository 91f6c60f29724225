from random import Random

from ..answers import solve
from ..cards import Card
from ..game import Strength
from ..moves import Cut, GiveAnswer, Move, PickSide, PlayCard, Side
from .state import Mode, Phase
from .strategies import VALUES
from .view import View

# How often it thinks about its card, instead of playing either.
_CARE = {Strength.EASY: 0.0, Strength.MEDIUM: 0.5, Strength.HARD: 1.0}
# A card that the other player has shown counts as much as this many that they might hold.
_HABIT_WEIGHT = 2


def choose_move(view: View, strength: Strength, rng: Random) -> Move:
    if view.phase is Phase.CUT:
        return Cut()
    if view.phase is Phase.PICK_SIDE:
        return PickSide(_side(view, strength, rng))
    if view.question:
        return GiveAnswer(str(solve(view.question)))
    # A partner always does its best: a child should not lose through an easy computer.
    if view.options.mode is Mode.COOPERATIVE or rng.random() < _CARE[strength]:
        return PlayCard(_best_card(view).code)
    return PlayCard(rng.choice(view.hand).code)


def _side(view: View, strength: Strength, rng: Random) -> Side:
    for player in view.players:
        if player.seat != view.seat and player.side:
            return player.side
    if view.options.mode is Mode.COMPETITIVE and strength is Strength.HARD:
        return Side.UNDER
    return rng.choice(list(Side))


def _best_card(view: View) -> Card:
    """The card likely to be nearest the other player's, or for Over the farthest from it."""
    other = 1 if view.seat == 0 else 0
    shown = [played.cards[other].value for played in view.rounds]
    likely = [*VALUES, *shown * _HABIT_WEIGHT]
    choose = min if view.side is Side.UNDER else max
    return choose(view.hand, key=lambda card: sum(abs(int(card.value - value)) for value in likely))
