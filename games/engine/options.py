"""The options that Quad and Beat the Dealer share."""

from msgspec import Struct

from .arithmetic import Arithmetic
from .cards import deck


class CalculationOptions(Struct, frozen=True, kw_only=True):
    arithmetic: Arithmetic = Arithmetic.ADD_SUBTRACT
    face_cards: bool = True
    two_card_target: bool = False
    hints: bool = True
    one_expression: bool = False  # no steps, so that the order of operations is practiced

    @property
    def deck(self) -> tuple[str, ...]:
        return _DECKS[self.face_cards]

    @property
    def target_size(self) -> int:
        return 2 if self.two_card_target else 1


_DECKS = {face_cards: deck(face_cards=face_cards, jokers=True) for face_cards in (True, False)}
