"""How a game is scored, from 0 to 100. A single turn's mark comes from `games.engine.marks`."""

from fractions import Fraction
from statistics import fmean

from django import template

from games.engine.marks import Scoring

# Built in to every template, so that no page has a reason to round a score in another way.
register = template.Library()

_OWN_SHARE_TO_COUNT = Fraction(4, 5)
# Without this cap, right answers to easy sums would earn half marks.
_MOST_ABOVE_BEST_PLAY = 10
# And without this, so would good plays whose every sum had to be corrected.
_MOST_ABOVE_ACCURACY = 20


def accuracy(right: int, asked: int) -> float | None:
    return 100 * right / asked if asked else None


def best_play(mark_total: float | None, turns: int) -> float | None:
    return None if mark_total is None else 100 * mark_total / turns


def game_score(
    accuracy: float | None, best_play: float | None, scoring: Scoring, *, in_skill: bool
) -> float:
    """The mean of the parts that apply. Where neither does, finishing earns 100."""
    parts = [part for part in (accuracy, best_play) if part is not None]
    mean = fmean(parts) if parts else 100
    if scoring is Scoring.FIRST or best_play is None:
        return mean
    if scoring >= Scoring.FIRST_TRY and in_skill:
        return best_play  # A turn's mark already answers for its misses.
    if scoring >= Scoring.FIRST_TRY and accuracy is not None:
        mean = min(mean, accuracy + _MOST_ABOVE_ACCURACY)
    return min(mean, best_play + _MOST_ABOVE_BEST_PLAY)


def rounded(score: float) -> int:
    """To the nearest whole number, halves going up: even a 62.5 that floats left at 62.4999…."""
    return int(round(score, 6) + 0.5)


@register.filter("rounded")
def rounded_or_blank(score: object) -> int | str:
    return rounded(score) if isinstance(score, int | float) else ""


def counts(own_turns: int, turns_each: int) -> bool:
    """Whether a player took enough of a game's turns to get a score for it."""
    return own_turns >= _OWN_SHARE_TO_COUNT * turns_each
