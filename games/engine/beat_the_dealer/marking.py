"""What a round of Beat the Dealer earns, and the play that it is measured against."""

from ..demands import does_the_math, with_a_product
from ..marks import AFTER_A_MISS, Scoring, beat_the_dealer_mark, credit, nearness, stood_too_soon
from ..skills import nearest_in_skill
from ..solver import Solution, nearest
from .state import Review, State


def review(state: State, seat: int) -> Review:
    player, target = state.players[seat], state.target_value
    best = best_play(state, seat)
    distance, best_distance = state.distance(seat), abs(best.value - target)
    too_soon, hint_stage = should_take_a_card(state, seat), player.work.hint_stage
    if state.scoring is Scoring.FIRST:
        mark = beat_the_dealer_mark(distance, best_distance, too_soon, hint_stage)
        return Review(best, best_distance, distance == best_distance, too_soon, hint_stage, mark)
    arithmetic, deal = state.options.arithmetic, state.deal(seat)
    did = does_the_math(player.work.as_watched(player.cards).steps, arithmetic, deal)
    skipped = not did and does_the_math(best.steps, arithmetic, deal)
    share = nearness(distance - best_distance, (*player.values, target), too_soon)
    mark = credit(share, hint_stage, skipped=skipped, tried_skill=did and deal is not None)
    was_best = distance == best_distance and not skipped
    missed = state.misses_count and bool(player.work.attempts.misses)
    mark = min(mark, AFTER_A_MISS) if missed else mark
    return Review(best, best_distance, was_best, too_soon, hint_stage, mark, skipped, missed)


def should_take_a_card(state: State, seat: int) -> bool:
    player, arithmetic = state.players[seat], state.options.arithmetic
    return bool(player.pile) and stood_too_soon(
        player.values, state.unseen(seat), state.target_value, arithmetic, state.scoring
    )


def best_play(state: State, seat: int) -> Solution:
    hand, target = state.players[seat].values, state.target_value
    if deal := state.deal(seat):
        return nearest_in_skill(deal, hand, target)
    best = nearest(hand, target, state.options.arithmetic)
    if state.scoring is Scoring.FIRST:
        return best
    return with_a_product(best, hand, target, state.options.arithmetic)
