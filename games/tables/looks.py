"""How a table can look, and who the computer can be."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.rival import Style

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Character:
    name: "StrOrPromise"
    style: Style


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
    "fox": Character(pgettext_lazy("a fox’s name", "Rusty"), Style.BOLD),
    "panda": Character(pgettext_lazy("a panda’s name", "Bao"), Style.CAREFUL),
    "frog": Character(pgettext_lazy("a frog’s name", "Hopper"), Style.PLAYFUL),
    "owl": Character(pgettext_lazy("an owl’s name", "Sage"), Style.CAREFUL),
    "cat": Character(pgettext_lazy("a cat’s name", "Miso"), Style.PLAYFUL),
    "penguin": Character(pgettext_lazy("a penguin’s name", "Pip"), Style.CAREFUL),
    "octopus": Character(pgettext_lazy("an octopus’s name", "Inky"), Style.PLAYFUL),
    "unicorn": Character(pgettext_lazy("a unicorn’s name", "Nova"), Style.BOLD),
    "dragon": Character(pgettext_lazy("a dragon’s name", "Ember"), Style.BOLD),
}
# Those that every child can meet. They are in static/site/art/avatars.svg, one for each strength.
ROBOTS = {
    "robot-easy": Character(pgettext_lazy("a robot’s name", "Zip"), Style.PLAYFUL),
    "robot-medium": Character(pgettext_lazy("a robot’s name", "Bolt"), Style.BOLD),
    "robot-hard": Character(pgettext_lazy("a robot’s name", "Vector"), Style.CAREFUL),
    "robot-matched": Character(pgettext_lazy("a robot’s name", "Echo"), Style.CAREFUL),
}
CHARACTERS = OPPONENTS | ROBOTS
# What a character says at the start, on doing well, and on winning or losing the game.
LINES = {
    Style.CAREFUL: {
        "hello": _("I think before I play."),
        "ahead": _("As planned."),
        "won": _("Good game. Again?"),
        "lost": _("You out-thought me!"),
    },
    Style.BOLD: {
        "hello": _("I play my best card first!"),
        "ahead": _("Mine!"),
        "won": _("What a game! Again?"),
        "lost": _("You got me!"),
    },
    Style.PLAYFUL: {
        "hello": _("I play any card I like!"),
        "ahead": _("Lucky me!"),
        "won": _("That was fun! Again?"),
        "lost": _("Wow, you won!"),
    },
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
    """What only its owner sees."""

    card_back: str = ""  # a key of `CARD_BACKS`, or empty for the usual one
    is_older: bool = False
    sees_pictures: bool = False  # before any miss
