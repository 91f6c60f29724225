"""How well one fact is known, and how soon it should come back."""

from enum import StrEnum, auto
from functools import cache

from msgspec import Struct

QUICK_SECONDS = 4  # from seeing the cards to the first key

_QUICK, _SLOW, _UNTIMED, _MISS = "qsrx"
_DAYS_KEPT = 5
_TRIES_IN_A_MEAN = 6
_GAPS = (1, 2, 5, 10, 20, 30)  # days, by how many in a row have gone well


class FactState(StrEnum):
    UNSEEN = auto()
    WEAK = auto()  # missed, and not yet made good
    KNOWN = auto()  # right, but not yet quick on several days
    FLUENT = auto()


class Memory(Struct, array_like=True):
    asked: int = 0
    right: int = 0
    # A letter for each of the last days on which it was asked. It goes by that day's first try,
    # since a later one may only echo an answer that was just seen.
    marks: str = ""
    last_day: int = 0  # an ordinal
    tries_that_day: int = 0
    # Running means, of every first try: how often it is right, and the seconds that it then takes.
    chance: float = 0.5
    seconds: float = 0

    def tries_on(self, day: int) -> int:
        return self.tries_that_day if self.last_day == day else 0

    def note(self, day: int, *, correct: bool, seconds: float | None) -> None:
        self.asked += 1
        self.right += correct
        self.chance = _mean(self.chance, correct, self.asked + 1)
        if correct and seconds is not None:
            self.seconds = _mean(self.seconds, min(seconds, 3 * QUICK_SECONDS), self.right)
        pace = _UNTIMED if seconds is None else _QUICK if seconds <= QUICK_SECONDS else _SLOW
        mark = pace if correct else _MISS
        if not self.tries_on(day):
            self.marks = (self.marks + mark)[-_DAYS_KEPT:]
        elif self.marks[-1] == _UNTIMED or (mark == _MISS and self.marks[-1] == _SLOW):
            self.marks = self.marks[:-1] + mark
        self.last_day, self.tries_that_day = day, self.tries_on(day) + 1

    def state(self, *, timed: bool) -> FactState:
        return _state(self.marks, timed, is_slow=timed and self.seconds > QUICK_SECONDS)

    def went_well(self, *, timed: bool) -> bool:
        """On the last day that it was asked."""
        return self.marks[-1:] in ((_QUICK,) if timed else (_QUICK, _SLOW, _UNTIMED))

    def lateness(self, day: int, *, timed: bool) -> float:
        """From 1 up, it is due."""
        marks = _as_judged(self.marks, timed)
        return (day - self.last_day) / _GAPS[len(marks) - len(marks.rstrip(_QUICK))]


def _mean(so_far: float, latest: float, count: int) -> float:
    """Of the last few, since a child changes."""
    return round(so_far + (latest - so_far) / min(count, _TRIES_IN_A_MEAN), 2)


@cache
def _state(marks: str, timed: bool, *, is_slow: bool) -> FactState:
    """One slip does not undo a sound fact, nor do two if it is otherwise always quick."""
    if not marks:
        return FactState.UNSEEN
    judged = _as_judged(marks, timed)
    last = judged[-4:]
    enough = 2 if last[-1:] == _QUICK and not is_slow else 3
    if last.count(_QUICK) >= enough and last.count(_MISS) < 2:
        return FactState.FLUENT
    if timed and judged.count(_QUICK) >= 3 and _SLOW not in judged and judged[-2:] != _MISS * 2:
        return FactState.FLUENT
    is_weak = marks[-1] == _MISS or marks[-3:].count(_MISS) > 1
    return FactState.WEAK if is_weak else FactState.KNOWN


def _as_judged(marks: str, timed: bool) -> str:
    if timed:
        return marks.replace(_UNTIMED, "")
    return marks.replace(_UNTIMED, _QUICK).replace(_SLOW, _QUICK)
