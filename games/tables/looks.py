"""Other ways for a table to look. They change no rule, and only their owner sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from .models import Seat

# Drawn in static/site/art/looks.svg.
CARD_BACKS = {
    "rocket": _("Rocket"),
    "rainbow": _("Rainbow"),
    "whale": _("Whale"),
    "melon": _("Melon"),
    "bee": _("Bee"),
    "ice-cream": _("Ice cream"),
    "lightning": _("Lightning"),
    "butterfly": _("Butterfly"),
    "gem": _("Gem"),
}
OPPONENTS = {
    "fox": _("Fox"),
    "panda": _("Panda"),
    "frog": _("Frog"),
    "owl": _("Owl"),
    "cat": _("Cat"),
    "penguin": _("Penguin"),
    "octopus": _("Octopus"),
    "unicorn": _("Unicorn"),
    "dragon": _("Dragon"),
}
# Mixed in static/site/css/tokens.css.
FELTS = {
    "ocean": _("Ocean"),
    "grape": _("Grape"),
    "cherry": _("Cherry"),
    "lagoon": _("Lagoon"),
    "berry": _("Berry"),
    "pumpkin": _("Pumpkin"),
    "night": _("Night"),
    "cocoa": _("Cocoa"),
    "sunset": _("Sunset"),
}


@dataclass(frozen=True)
class Look:
    """Keys of the tables above. An empty one is the usual look."""

    card_back: str = ""
    opponent: str = ""

    def cast(self, seats: Sequence["Seat"]) -> None:
        """Have the first of the computer's seats appear as the opponent. Nothing is saved."""
        seat = next((seat for seat in seats if seat.kind == seat.Kind.COMPUTER), None)
        if seat:
            seat.character = self.opponent if self.opponent in OPPONENTS else ""
