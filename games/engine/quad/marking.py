"""What a turn of Quad earns, and the plays that it is measured against."""

from collections.abc import Sequence
from fractions import Fraction

from ..arithmetic import Step
from ..demands import does_the_math, with_a_product
from ..marks import Scoring, credit, quad_mark
from ..pieces import fullest, trace
from ..solver import Solution, most_cards
from .state import NEW_CARDS, Review, State


def review(state: State, seat: int, cards_used: int, steps: Sequence[Step]) -> Review:
    work, deal = state.players[seat].work, state.deal
    best = best_play(state, state.table)
    of_new = best_play(state, state.table[state.leftovers :]) if state.leftovers else best
    was_best = cards_used == size(best)
    if state.scoring is Scoring.FIRST:
        mark = quad_mark(cards_used, size(of_new), work.hint_stage)
        return Review(best, of_new, was_best, work.hint_stage, mark)
    arithmetic = state.options_for(seat).arithmetic
    called_for = of_new is not None and does_the_math(of_new.steps, arithmetic, deal)
    skipped = called_for and cards_used > 0 and not does_the_math(steps, arithmetic, deal)
    share = min(Fraction(cards_used, size(of_new)), Fraction(1)) if of_new else Fraction(1)
    tried = deal is not None and deal.calls_on(work.as_watched(state.cards(state.table)).steps)
    mark = credit(share, work.hint_stage, skipped=skipped, tried_skill=tried)
    shown = of_new if skipped else best
    return Review(shown, of_new, was_best and not skipped, work.hint_stage, mark, skipped)


def lacks_the_math(state: State) -> bool:
    """Whether the player has the target, but by a play that would earn no mark."""
    seat = state.seat_at(state.turns_taken)
    work, cards = state.players[seat].work, state.cards(state.table)
    piece = fullest(work.pieces(cards), state.target_value)
    if piece is None:
        return False
    used, steps = trace(piece, cards, work.links)
    return review(state, seat, len(used), steps).skipped_math


def is_a_test(state: State, review: Review, steps: Sequence[Step]) -> bool:
    """Where the new cards had no solution, doing nothing is right, and so says nothing."""
    return state.scoring is Scoring.FIRST or review.best_of_new is not None or bool(steps)


def best_play(state: State, codes: tuple[str, ...]) -> Solution | None:
    values, target = state.values(codes), state.target_value
    arithmetic = state.options_for(state.seat_at(state.turns_taken)).arithmetic
    best = most_cards(values, target, arithmetic)
    if best is None or state.scoring is Scoring.FIRST or state.dealt or len(codes) > NEW_CARDS:
        return best
    return with_a_product(best, values, target, arithmetic)


def size(solution: Solution | None) -> int:
    return len(solution.cards) if solution else 0
