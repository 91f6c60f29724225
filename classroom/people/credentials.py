"""What children sign in with: a class code, and pictures, a passphrase or a badge."""

import secrets
import unicodedata

from django.utils.translation import gettext_lazy as _

PICTURES = {
    "apple": _("Apple"),
    "ball": _("Ball"),
    "boat": _("Boat"),
    "car": _("Car"),
    "cat": _("Cat"),
    "fish": _("Fish"),
    "flower": _("Flower"),
    "house": _("House"),
    "key": _("Key"),
    "moon": _("Moon"),
    "star": _("Star"),
    "sun": _("Sun"),
    "tree": _("Tree"),
    "umbrella": _("Umbrella"),
    "heart": _("Heart"),
    "rocket": _("Rocket"),
}
PICTURES_IN_A_SECRET = 3

_CODE_LENGTH = 8
# No vowels, so that a code never spells a word. A lookalike is read as the sign that it resembles.
_CODE_ALPHABET = "0123456789BCDFGHJKMNPQRSTVWXZ"
_LOOKALIKES = str.maketrans("ILOU", "110V")

# Each is spelled alike in English and Spanish, so a passphrase suits either.
_WORDS = """
    actor alpaca aroma atlas bingo canal cereal chocolate cobra color coral coyote doctor festival
    gala hotel iguana jaguar karate kayak kiwi koala lava llama local mango metal mineral motor
    mural natural oasis panda papaya pasta piano pizza plaza polar puma radar radio robot rodeo
    safari salsa solar taco tango taxi tornado total tractor tropical tuba video visual yoga
""".split()  # noqa: SIM905


def new_class_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _place in range(_CODE_LENGTH))


def new_pictures() -> str:
    """Three different pictures, so that a double tap is never part of a secret."""
    return " ".join(secrets.SystemRandom().sample(list(PICTURES), PICTURES_IN_A_SECRET))


def new_passphrase() -> str:
    chance = secrets.SystemRandom()
    return " ".join([*chance.sample(_WORDS, 3), str(chance.randint(10, 99))])


def new_token() -> str:
    return secrets.token_urlsafe(16)


def read_class_code(typed: str) -> str:
    return letters_and_digits(typed).upper().translate(_LOOKALIKES)


def letters_and_digits(typed: str) -> str:
    """What is left when case, accents, spaces and punctuation are forgiven."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", typed).casefold()))
