from collections.abc import Callable
from random import Random

from ..game import Strength
from ..moves import Move, PlayProblem, SkipProblem
from ..rival import Record, Style
from .view import View

# Given a view, how much the prize in hand favors each card that is held.
Appeal = Callable[[View, int], float]

_FAR_BEHIND = -2  # wins. A child who does not choose their cards needs a rival who does not.
_BY_STRENGTH = {
    Strength.EASY: (0.6, Style.PLAYFUL),
    Strength.MEDIUM: (0.8, Style.BOLD),
    Strength.HARD: (1.0, Style.CAREFUL),
}


def choose_move(view: View, strength: Strength, rng: Random, appeal: Appeal) -> Move:
    return _move(view, *_BY_STRENGTH[strength], rng, appeal)


def matched_move(view: View, record: Record, rng: Random, appeal: Appeal) -> Move:
    aim, style = record.aim(record.accuracy), record.style
    if aim >= 1:
        style = Style.CAREFUL
    elif record.surplus < _FAR_BEHIND:
        style = Style.PLAYFUL
    return _move(view, aim, style, rng, appeal)


def by_height(view: View, card: int) -> float:
    return float(view.hand[card].value)


def by_suit(view: View, card: int) -> float:
    """A card of the prize's suit, or else one that the next prize does not want."""
    now, *later = view.prizes[view.round_number - 1 :]
    suit = view.suits[card]
    return 3 if suit == now.suit else -sum(prize.stars for prize in later[:1] if prize.suit == suit)


def _move(view: View, accuracy: float, style: Style, rng: Random, appeal: Appeal) -> Move:
    """Where it would have been wrong it passes, so that no child is shown a wrong answer."""
    if view.missed is not None:  # A stand-in may find a miss to correct.
        return PlayProblem(view.missed, view.hand[view.missed].answer)
    is_right = rng.random() < accuracy
    card = _pick(view, style, rng, appeal)
    return PlayProblem(card, view.hand[card].answer) if is_right else SkipProblem(card)


def _pick(view: View, style: Style, rng: Random, appeal: Appeal) -> int:
    ranked = sorted(view.held, key=lambda card: appeal(view, card))
    if style is Style.PLAYFUL:
        return rng.choice(ranked)
    if style is Style.BOLD or appeal is by_suit:
        return ranked[-1]
    # It saves its best for the biggest prizes.
    return ranked[min(view.prizes[view.round_number - 1].stars, len(ranked)) - 1]
