"""The names and rules of the engine's strategies, in a child's words."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

OWN = "own"


@dataclass(frozen=True)
class Named:
    key: str
    name: "StrOrPromise"
    rule: "StrOrPromise"
    # Pictured beside the name, for children who do not read it.
    favorites: tuple[int, ...] = ()


NAMED = {
    strategy.key: strategy
    for strategy in (
        Named("random", _("Random"), _("Play either card.")),
        Named("low", _("Low"), _("Play the lower card."), (1, 2)),
        Named("middle", _("Middle"), _("Play the card nearer the middle."), (5, 6)),
        Named("high", _("High"), _("Play the higher card."), (9, 10)),
        Named("extreme", _("Extreme"), _("Play the card farther from the middle."), (1, 10)),
    )
}


def own(ranking: list[int]) -> Named:
    return Named(OWN, _("Mine"), _("Play the card that I like more."), tuple(ranking[:2]))
