"""Cards, decks and shuffling. A state stores a card as its code, such as "7H" or "X1"."""

from collections.abc import Iterable
from hashlib import sha256

from msgspec import Struct

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
JOKERS = ("X1", "X2")

_VALUES = {rank + suit: value for value, rank in enumerate(RANKS, 1) for suit in SUITS}


class Card(Struct, frozen=True):
    """A card as a view shows it, with the value that it has in this game."""

    code: str
    value: int

    @property
    def is_joker(self) -> bool:
        return self.code in JOKERS


def card(code: str, joker_value: int = 1) -> Card:
    return Card(code, joker_value if code in JOKERS else _VALUES[code])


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
