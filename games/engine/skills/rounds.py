"""Dealing a skill for Beat the Dealer.

Two shuffled cards seldom call for a skill, so each opening hand is drawn until its best play does.
The cards that a seat may take come from a fresh shuffle of its own deck, so the odds are true.
"""

from itertools import islice
from random import Random

from ..arithmetic import Value, exact
from ..cards import codes_for
from ..solver import nearest
from .dealer import Dealer, facts_in_turn
from .dealt import Dealt, SkillDeal, pick_codes
from .practice import Practice
from .skill import Skill
from .table import SKILLS

_DRAWS_FOR_A_TARGET = 40  # for each seat, before another target is tried
_LARGEST_DECK = 52


def opening_size(skill: Skill) -> int:
    """Two cards cannot need brackets."""
    return 3 if skill.brackets else 2


def deal_rounds(practice: Practice, seats: int, rounds: int, most_cards: int, seed: str) -> Dealt:
    skill, rng = SKILLS[practice.skill], Random(seed)
    deck = rng.choice(skill.steps[practice.step - 1])
    notation, signed = skill.notation(deck.rest), skill.signed
    suits = _LARGEST_DECK // len(deck.rest)
    codes = tuple(
        code for value in deck.rest for code in codes_for(value, notation, signed=signed)[:suits]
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


def _round(dealer: Dealer, seats: int) -> tuple[Value, list[list[Value]]]:
    """A target that three cards can make, and for each seat a hand that comes within reach."""
    skill, largest_card = dealer.skill, max(map(abs, dealer.deck.rest))
    for _cards, model in dealer.plays(3):
        target = exact(model[-1][-1])
        reach = max(largest_card, abs(target) // 4)
        drawn = islice(dealer.plays(opening_size(skill)), _DRAWS_FOR_A_TARGET * seats)
        fitting = (
            cards
            for cards, play in drawn
            if abs(play[-1][-1] - target) <= reach
            and skill.calls_on(nearest(cards, target, skill.arithmetic).steps, dealer.fact)
        )
        if len(hands := list(islice(fitting, seats))) == seats:
            return target, [dealer.rng.sample(hand, len(hand)) for hand in hands]
    raise AssertionError("`plays` raises rather than run dry")
