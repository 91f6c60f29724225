"""How well one fact is known, and when it should come back.

Days here count the days that the child has practiced, so a holiday leaves no pile of work.
"""

from enum import Enum, StrEnum, auto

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


class Pace(Enum):
    QUICK = auto()
    HESITANT = auto()  # quick, but less so than usual for this child
    STEADY = auto()  # not quick, though usual for this child
    SLOW = auto()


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
    checked: bool = False  # a card has shown whether it is known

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
        self._count(day, correct=correct)
        if correct and self.owed == 1:
            self.owed = 0

    def note_card(self, day: int, pace: Pace, *, correct: bool) -> None:
        self._count(day, correct=correct)
        is_new, first_today = not self.card_day, not self.cards_on(day)
        self.card_day, self.cards = day, self.cards_on(day) + 1
        if correct and is_new and pace in (Pace.HESITANT, Pace.STEADY):
            return
        # A fact that the child came with shows at once, so that finding it is not taken for growth.
        came_with_it = not self.checked and self.right == self.asked
        self.checked = True
        if not correct:
            return
        if pace is Pace.SLOW:
            self._falter(day)
        elif self.owed:
            self.owed -= 1
            self.due = day + 1
        elif first_today:  # A later one may only echo the answer that was just shown.
            days = _DAYS_TO_BE_FLUENT if came_with_it else 1
            self.good_days += days
            self.quick_days += days * (pace is not Pace.STEADY)
            self.due = day + _GAPS[min(self.good_days + came_with_it, len(_GAPS)) - 1]

    def _count(self, day: int, *, correct: bool) -> None:
        self.asked += 1
        self.right += correct
        if not correct:
            self._falter(day)

    def _falter(self, day: int) -> None:
        if self.owed or not self.good_days:
            self.good_days = self.quick_days = 0
            self.owed = min(self.owed + _OWED_FOR_A_MISS, _MOST_OWED)
        else:  # Once, in a fact that was sound, is a slip.
            self.owed = 1
        self.due = day + _GAPS[0]
