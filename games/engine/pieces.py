"""A calculation under construction: cards, and the results that they have been joined into."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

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
    made_by: dict[str, int] = {}
    steps = []
    for number, link in enumerate(links, 1):
        places = {piece.id: place for place, piece in enumerate(pieces)}
        left, right = pieces[places[link.left]], pieces[places[link.right]]
        sources = made_by.get(left.id, 0), made_by.get(right.id, 0)
        in_doubt = any(
            (other.id in made_by or used.id in made_by) and other.value == used.value
            for used in (left, right)
            for other in pieces
            if other is not used
        )
        made_by[result_id(number)] = number
        card_count = left.card_count + right.card_count
        pieces[places[link.left]] = Piece(result_id(number), link.result, None, card_count)
        del pieces[places[link.right]]
        step = Step(left.value, link.operation, right.value, link.result)
        steps.append(replace(step, sources=sources) if in_doubt else step)
    return tuple(pieces), tuple(steps)


def trace(
    piece: Piece, cards: Sequence[Card], links: Sequence[Link]
) -> tuple[tuple[Card, ...], tuple[Step, ...]]:
    """The cards and steps that went into a piece."""
    inside = {piece.id}
    for number in range(len(links), 0, -1):
        if result_id(number) in inside:
            inside |= {links[number - 1].left, links[number - 1].right}
    used = tuple(card for card in cards if card.code in inside)
    # The steps that are left out take their numbers with them.
    ids = {card.code: card.code for card in used}
    kept: list[Link] = []
    for number, link in enumerate(links, 1):
        if result_id(number) in inside:
            kept.append(replace(link, left=ids[link.left], right=ids[link.right]))
            ids[result_id(number)] = result_id(len(kept))
    return used, lay_out(used, kept)[1]


def fullest(pieces: Iterable[Piece], value: Value) -> Piece | None:
    """Of the pieces with this value, the one that holds the most cards."""
    equal = (piece for piece in pieces if piece.value == value)
    return max(equal, key=lambda piece: piece.card_count, default=None)
