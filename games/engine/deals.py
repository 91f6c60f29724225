"""Finding real cards for a deal that is given as numbers."""

from collections.abc import Sequence

from msgspec import Struct

from .arithmetic import Value
from .cards import card
from .options import CalculationOptions


class GivenDeal(Struct, frozen=True):
    cards: tuple[str, ...]
    target: tuple[str, ...]
    joker_value: int


def find_deal(
    values: Sequence[Value], target: Value, options: CalculationOptions, joker_values: Sequence[int]
) -> GivenDeal:
    """Pick the cards from one deck, or raise `ValueError`. A target may take two cards."""
    possible = {card(code, joker).value for code in options.deck for joker in joker_values}
    for value in values:
        if value not in possible:
            raise ValueError(f"No card in this deck is worth {value}.")
    jokers = [joker for joker in joker_values if _pick(values, options, joker)]
    if not jokers:
        raise ValueError("One deck does not hold that many cards of the same value.")

    pairs = [(target - low, low) for low in sorted(possible, reverse=True) if 2 * low <= target]
    for parts in [*pairs, (target,)] if options.two_card_target else [(target,), *pairs]:
        for joker in jokers:
            if codes := _pick([*values, *parts], options, joker):
                return GivenDeal(codes[: len(values)], codes[len(values) :], joker)
    raise ValueError(f"No one or two cards left in the deck make a target of {target}.")


def _pick(
    values: Sequence[Value], options: CalculationOptions, joker_value: int
) -> tuple[str, ...]:
    """A different card for each value, or nothing if the deck runs out. Jokers come last."""
    left = [card(code, joker_value) for code in options.deck]
    picked = []
    for place, value in enumerate(values):
        equal = [spare for spare in left if spare.value == value]
        if not equal:
            return ()
        suited = [spare for spare in equal if not spare.is_joker] or equal
        choice = suited[place % len(suited)]  # a mix of suits looks like a real deal
        left.remove(choice)
        picked.append(choice.code)
    return tuple(picked)
