"""A calculation under construction: cards, and the results that they have been joined into."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from .arithmetic import Operation, Step, Value
from .cards import Card


class Piece(Struct, frozen=True):
    """A card, whose id is its code, or a result that acts as one: "r1" for the first step's."""

    id: str
    value: Fraction
    card: Card | None = None
    card_count: int = 1


class Link(Struct, frozen=True, array_like=True):
    """A step as it is stored, naming its two pieces by id."""

    left: str
    operation: Operation
    right: str
    result: Fraction


def result_id(step_number: int) -> str:
    return f"r{step_number}"


def lay_out(
    cards: Iterable[Card], links: Iterable[Link]
) -> tuple[tuple[Piece, ...], tuple[Step, ...]]:
    """The pieces left after these steps, and the steps. A result lies where its left piece did."""
    pieces = [Piece(card.code, Fraction(card.value), card) for card in cards]
    steps = []
    for number, link in enumerate(links, 1):
        places = {piece.id: place for place, piece in enumerate(pieces)}
        left, right = pieces[places[link.left]], pieces[places[link.right]]
        card_count = left.card_count + right.card_count
        pieces[places[link.left]] = Piece(result_id(number), link.result, None, card_count)
        del pieces[places[link.right]]
        steps.append(Step(left.value, link.operation, right.value, link.result))
    return tuple(pieces), tuple(steps)


def trace(
    piece: Piece, cards: Sequence[Card], links: Sequence[Link]
) -> tuple[tuple[Card, ...], tuple[Step, ...]]:
    """The cards and steps that went into a piece."""
    inside = {piece.id}
    for number in range(len(links), 0, -1):
        if result_id(number) in inside:
            inside |= {links[number - 1].left, links[number - 1].right}
    _, steps = lay_out(cards, links)
    return (
        tuple(card for card in cards if card.code in inside),
        tuple(step for number, step in enumerate(steps, 1) if result_id(number) in inside),
    )


def fullest(pieces: Iterable[Piece], value: Value) -> Piece | None:
    """Of the pieces with this value, the one that holds the most cards."""
    equal = (piece for piece in pieces if piece.value == value)
    return max(equal, key=lambda piece: piece.card_count, default=None)
