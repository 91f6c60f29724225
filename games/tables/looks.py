"""Other ways for a table to look. They change no rule, and only their owner sees them."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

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
    """Keys of `CARD_BACKS` and `OPPONENTS`. An empty one is the usual look."""

    card_back: str = ""
    opponent: str = ""
