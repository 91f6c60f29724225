"""Cards, decks and shuffling. A state stores a card as its code, such as "7H" or "X1".

A skill's card is named for what is printed on it, in characters that suit an HTML id: "47S" is 47,
"6o8C" is 6/8, "0p25D" is 0.25 and "m3H" is −3. From 1 to 10 it is the ordinary playing card.
"""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

from msgspec import Struct

from .arithmetic import Operation, Value, exact
from .notation import Notation

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
JOKERS = ("X1", "X2")

_VALUES = {rank + suit: value for value, rank in enumerate(RANKS, 1) for suit in SUITS}
RED_SUITS, _BLACK_SUITS = ("D", "H"), ("C", "S")
_TO_CODE, _FROM_CODE = str.maketrans("-/.", "mop"), str.maketrans("mop", "-/.")


class Card(Struct, frozen=True):
    """A card as a view shows it, with the value that it has in this game."""

    code: str
    value: Value

    @property
    def is_joker(self) -> bool:
        return self.code in JOKERS

    @property
    def is_standard(self) -> bool:
        """Whether an ordinary deck has it."""
        return self.code in _VALUES or self.is_joker

    @property
    def is_red(self) -> bool:
        return self.code[-1] in RED_SUITS

    @property
    def text(self) -> str:
        """Its value as printed: 12, 6/8, 0.25 or −3."""
        if self.is_standard:
            return str(self.value)
        return self.code[:-1].translate(_FROM_CODE).replace("-", Operation.SUBTRACT.symbol)


@lru_cache(maxsize=2048)
def card(code: str, joker_value: int = 1) -> Card:
    if code in JOKERS:
        return Card(code, joker_value)
    if code[-1:] not in SUITS:
        raise KeyError(code)
    return Card(code, _VALUES.get(code) or exact(code[:-1].translate(_FROM_CODE)))


def codes_for(value: Value, notation: Notation, *, signed: bool = False) -> tuple[str, ...]:
    """A skill's cards of one value. Among signed cards, the negative ones alone are red."""
    rank = RANKS[0] if value == 1 else notation.ascii(value).translate(_TO_CODE)
    suits = RED_SUITS if value < 0 else _BLACK_SUITS if signed else SUITS
    return tuple(rank + suit for suit in suits)


def deck(*, face_cards: bool, jokers: bool) -> tuple[str, ...]:
    codes = tuple(code for code, value in _VALUES.items() if face_cards or value <= 10)
    return codes + JOKERS if jokers else codes


def shuffled(codes: Iterable[str], seed: str, purpose: str) -> tuple[str, ...]:
    """Order by hash, as `random.shuffle` may change between Pythons and games must replay."""
    return tuple(sorted(codes, key=lambda code: _hash(seed, purpose, code)))


def draw_lot(count: int, seed: str, purpose: str) -> int:
    """Pick one of `count` seats."""
    return int.from_bytes(_hash(seed, purpose)) % count


def _hash(*parts: str) -> bytes:
    return sha256(":".join(parts).encode()).digest()
