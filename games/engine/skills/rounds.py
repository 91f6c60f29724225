"""Dealing a skill for Beat the Dealer.

Two shuffled cards seldom call for a skill, so each opening hand is drawn until its best play does.
The cards that a seat may take come from a fresh shuffle of its own deck, so the odds are true.
"""

from collections.abc import Sequence
from itertools import combinations, islice
from random import Random

from ..arithmetic import Value, exact, magnitude
from ..cards import codes_for
from ..solver import Solution, least_distance, nearest
from .dealer import Dealer, as_step, facts_in_turn
from .dealt import Dealt, SkillDeal, pick_codes
from .practice import Practice
from .skill import Skill, is_padding
from .table import SKILLS
from .ways import joins

_DRAWS_FOR_A_TARGET = 40  # for each seat, before another target is tried
_LARGEST_DECK = 52
_ANOTHER_CARD = 5  # the usual worth of a card that is taken


def opening_size(skill: Skill) -> int:
    """Two cards cannot need brackets."""
    return 3 if skill.brackets else 2


def deal_rounds(practice: Practice, seats: int, rounds: int, most_cards: int, seed: str) -> Dealt:
    skill, rng = SKILLS[practice.skill], Random(seed)
    deck = rng.choice(skill.decks[practice.step - 1])
    notation, signed = skill.notation(deck.rest), skill.signed
    draws = deck.draws or deck.rest
    suits = _LARGEST_DECK // len(draws)
    codes = tuple(
        code for value in draws for code in codes_for(value, notation, signed=signed)[:suits]
    )
    deals: list[list[SkillDeal]] = [[] for _seat in range(seats)]
    for fact in islice(facts_in_turn(practice, rng), rounds):
        target, hands = _round(Dealer(skill, deck, rng, fact), seats)
        target_code = rng.choice(codes_for(target, notation, signed=signed))
        for seat, hand in enumerate(hands):
            held = pick_codes(hand, notation, signed=signed)
            unseen = [code for code in codes if code not in held and code != target_code]
            cards = (*held, *rng.sample(unseen, most_cards - len(held)))
            deals[seat].append(SkillDeal(skill.key, practice.step, cards, target_code, fact))
    return Dealt(tuple(map(tuple, deals)), codes)


def nearest_in_skill(deal: SkillDeal, hand: Sequence[Value], target: Value) -> Solution:
    """Of a hand's nearest plays, an easy one that calls on the skill, or else the easiest."""
    skill = SKILLS[deal.skill]
    best = nearest(hand, target, skill.arithmetic)
    if deal.calls_on(best.steps):
        return best
    for one, other in combinations(range(len(hand)), 2):
        others = [card for place, card in enumerate(hand) if place not in (one, other)]
        for joined in joins(skill, hand[one], hand[other]):
            if is_padding(*joined):
                continue
            first, rest = as_step(joined), [exact(joined[-1]), *others]
            if least_distance(rest, target, skill.arithmetic) == abs(best.value - target):
                later = nearest(rest, target, skill.arithmetic)
                if deal.calls_on(steps := (first, *later.steps)):
                    return Solution(best.cards, steps, later.value)
    return best


def _round(dealer: Dealer, seats: int) -> tuple[Value, list[list[Value]]]:
    """A target that three cards can make, and for each seat a hand that comes within reach."""
    skill, largest_card = dealer.skill, max(map(magnitude, dealer.deck.draws or dealer.deck.rest))
    for model, steps in dealer.plays(3):
        target = exact(steps[-1][-1])
        if skill.needs_more_than_sums and _is_near_sums(model, target, dealer):
            continue
        reach = max(largest_card, magnitude(target) // 10)
        drawn = islice(dealer.plays(opening_size(skill)), _DRAWS_FOR_A_TARGET * seats)
        fitting = (
            cards
            for cards, play in drawn
            if magnitude(play[-1][-1] - target) <= reach
            and skill.calls_on(nearest(cards, target, skill.arithmetic).steps, dealer.fact)
        )
        if len(hands := list(islice(fitting, seats))) == seats:
            return target, [dealer.rng.sample(hand, len(hand)) for hand in hands]
    raise AssertionError("`plays` raises rather than run dry")


def _is_near_sums(cards: Sequence[Value], target: Value, dealer: Dealer) -> bool:
    """Whether adding would come as near as multiplying does, once a card or two are taken."""
    multiplies = dealer.deck.signs != "/" and not (dealer.skill.has_fractions or dealer.fact)
    return multiplies and magnitude(target) < sum(map(magnitude, cards)) + _ANOTHER_CARD
