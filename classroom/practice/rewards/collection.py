"""A child's collection. Every few stars earn a present, which is any one thing that they choose."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, cast

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from classroom.learning.models import Day
from classroom.people.models import Student
from games.tables import looks
from games.tables.locks import lock_row

from .models import Kind, Prize
from .stars import Earned, earned_by

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# The empty key is the usual look, which every child has.
THINGS: "dict[str, dict[str, StrOrPromise]]" = {
    Kind.OPPONENT: {
        "": _("Robots"),
        **{key: character.name for key, character in looks.OPPONENTS.items()},
    },
    Kind.CARD_BACK: {"": _("Cardinal"), **looks.CARD_BACKS},
    Kind.FELT: {"": _("Forest"), **looks.FELTS},
}
_MOST_FOR_A_PRESENT = 6
# In stars. The first comes on the first day, and the last late in a school year.
_PRICES = [
    min(number + 1, _MOST_FOR_A_PRESENT)
    for number in range(sum(len(things) - 1 for things in THINGS.values()))
]


@dataclass(frozen=True)
class Thing:
    kind: str
    key: str
    name: "StrOrPromise"
    is_owned: bool
    is_in_use: bool


@dataclass(frozen=True)
class Collection:
    student: Student
    earned: list[Earned]
    owned: set[tuple[str, str]]

    @cached_property
    def stars(self) -> int:
        return sum(earned.stars for earned in self.earned)

    @property
    def today(self) -> Earned | None:
        day = self.student.school_class.today
        return next((earned for earned in self.earned if earned.on == day), None)

    @property
    def has_present(self) -> bool:
        return bool(self.slots) and not self.stars_to_go

    @property
    def stars_to_go(self) -> int:
        return self.slots.count(False)

    @property
    def slots(self) -> list[bool]:
        """For each star that the next present takes, whether it is earned. None after the last."""
        taken = len(self.owned)
        if taken >= len(_PRICES):
            return []
        spare = self.stars - list(accumulate(_PRICES, initial=0))[taken]
        return [number < spare for number in range(_PRICES[taken])]

    def things(self, kind: str) -> list[Thing]:
        in_use = getattr(self.student, kind)
        return [
            Thing(kind, key, name, self.owns(kind, key), key == in_use)
            for key, name in THINGS[kind].items()
        ]

    def owns(self, kind: str, key: str) -> bool:
        return not key or (kind, key) in self.owned


def collection_of(student: Student) -> Collection:
    owned = set(student.prizes.values_list("kind", "key"))
    # Columns and not models, since every visit to Home reads years of them.
    days = student.practice_days.values_list(
        "is_done", "date", "minutes", "right", "position", "facts_fluent", named=True
    )
    return Collection(student, earned_by(cast(Iterable[Day], days)), owned)


@transaction.atomic
def use(student: Student, kind: str, key: str) -> bool:
    """Put a thing to use, taking it as a present if need be. False if it cannot be had yet."""
    lock_row(student)
    collection = collection_of(student)
    if not collection.owns(kind, key):
        if not collection.has_present:
            return False
        Prize.objects.create(student=student, kind=kind, key=key)
    setattr(student, kind, key)
    student.save(update_fields=[kind])
    return True
