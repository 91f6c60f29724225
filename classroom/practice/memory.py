"""How well one fact is known, and when it should come back.

Days here count the days that the child has practiced, so a holiday leaves no pile of work.
"""

from enum import StrEnum, auto

from msgspec import Struct

_GAPS = (1, 3, 7, 14, 28)
_OWED_FOR_A_MISS = 2
_MOST_OWED = 6
_DAYS_TO_BE_FLUENT = 2


class FactState(StrEnum):
    UNSEEN = auto()
    WEAK = auto()  # missed, or slow for this child, and not yet made good
    KNOWN = auto()
    FLUENT = auto()


class Memory(Struct, array_like=True):
    asked: int = 0
    right: int = 0
    owed: int = 0  # good answers still wanted, after a miss or a slow one
    good_days: int = 0
    quick_days: int = 0
    due: int = 0
    # The last day on which it was asked with two cards, and how often on that day.
    card_day: int = 0
    cards: int = 0

    def state(self, *, timed: bool) -> FactState:
        if not self.asked:
            return FactState.UNSEEN
        if self.owed:
            return FactState.WEAK
        days = self.quick_days if timed else self.good_days
        return FactState.FLUENT if days >= _DAYS_TO_BE_FLUENT else FactState.KNOWN

    def cards_on(self, day: int) -> int:
        return self.cards if self.card_day == day else 0

    def note_step(self, day: int, *, correct: bool) -> None:
        """A step in a game includes the search for a play, so it says nothing about speed."""
        self.asked += 1
        self.right += correct
        if not correct:
            self._falter(day)

    def note_card(self, day: int, *, correct: bool, quick: bool, slow: bool) -> None:
        self.note_step(day, correct=correct)
        first_today = not self.cards_on(day)
        # A fact that the child came with shows at once, so that finding it is not taken for growth.
        days = _DAYS_TO_BE_FLUENT if quick and not self.card_day and self.right == self.asked else 1
        self.card_day, self.cards = day, self.cards_on(day) + 1
        if not correct:
            return
        if slow:
            self._falter(day)
        elif self.owed:
            self.owed -= 1
            self.due = day + 1
        elif first_today:  # A later one may only echo the answer that was just shown.
            self.good_days += days
            self.quick_days += days * quick
            self.due = day + _GAPS[min(self.good_days, len(_GAPS) - 1)]

    def _falter(self, day: int) -> None:
        if self.owed:  # Once is a slip.
            self.good_days = self.quick_days = 0
        self.owed = min(self.owed + _OWED_FOR_A_MISS, _MOST_OWED)
        self.due = day + _GAPS[0]
