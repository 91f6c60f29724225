"""The site's drawings, as references into the sprites in static/site/art.

A table is rendered again on every move, so these tags build a short string and use no template.
Only cards are announced to screen readers: every other drawing needs words beside it.
"""

from functools import cache, lru_cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, gettext_lazy

from games.engine import cards
from games.engine.cards import RANKS, RED_SUITS, SUITS, Card

from .. import faces
from ..looks import CARD_BACKS, OPPONENTS

register = template.Library()

_AVATAR_COUNT = 16
# For each CSS class, its sprite and the size that the sprite is drawn at.
_SPRITES = {
    "card": ("cards", "100 140"),
    "icon": ("icons", "24 24"),
    "avatar": ("avatars", "64 64"),
    "coach": ("coach", "120 120"),
    "picture": ("pictures", "64 64"),
    "token": ("looks", "64 64"),
    "emblem": ("cards", "160 110"),
}
_SUIT_NAMES = {
    "C": gettext_lazy("Clubs"),
    "D": gettext_lazy("Diamonds"),
    "H": gettext_lazy("Hearts"),
    "S": gettext_lazy("Spades"),
}
_HIDDEN = mark_safe('aria-hidden="true"')


@register.simple_tag
def card(card: Card) -> SafeString:
    if card.is_joker:
        label = gettext("Joker, %(value)d") % {"value": card.value}
        return _drawing("card", f"joker-{card.value}", label)
    return _card(card.code)


@register.simple_tag
def card_of(value: int) -> SafeString:
    """A card for a bare value. Suits never matter, so each value always has the same one."""
    if value > len(RANKS):
        return card(Card("X1", value))
    return card(Card(RANKS[value - 1] + SUITS[value % len(SUITS)], value))


@register.simple_tag
def card_back(design: str = "") -> SafeString:
    if design in CARD_BACKS:
        return _drawing("card", f"back-{design}", sprite="looks")
    return _drawing("card", "back")


@register.simple_tag
def opponent(key: str) -> SafeString:
    """For a key of `CHARACTERS`, or an empty one."""
    return _drawing("avatar", key or "robot-medium", sprite="looks" if key in OPPONENTS else "")


@register.simple_tag
def token(name: str) -> SafeString:
    return _drawing("token", name)


@register.simple_tag
def icon(name: str) -> SafeString:
    return _drawing("icon", name)


@register.simple_tag
def avatar(number: int) -> SafeString:
    return _drawing("avatar monster", f"monster-{number % _AVATAR_COUNT}")


@register.simple_tag
def robot(strength: str) -> SafeString:
    return _drawing("avatar", f"robot-{strength}")


@register.simple_tag
def guest_avatar() -> SafeString:
    return _drawing("avatar", "guest")


@register.simple_tag
def coach(mood: str = "happy") -> SafeString:
    return _drawing("coach", mood)


@register.simple_tag
def picture(key: str) -> SafeString:
    return _drawing("picture", key)


@register.simple_tag
def emblem(game_key: str) -> SafeString:
    return _drawing("emblem", game_key)


@lru_cache(maxsize=1024)
def _card(code: str) -> SafeString:
    """Each is drawn once. Its code is the key, since a fraction is slow to hash."""
    drawn = cards.card(code)
    if drawn.is_standard:
        return _drawing("card", code, drawn.text)
    return _faced(faces.face(drawn.text, code[-1], static("site/art/cards.svg")), drawn.text)


@lru_cache(maxsize=2048)
def number_card(text: str, suit: str) -> SafeString:
    """For a number as we print it, of any kind. From 1 to 10 it is the ordinary playing card."""
    if text.isdecimal() and 1 <= int(text) <= 10:
        return _card(RANKS[int(text) - 1] + suit)
    return _faced(faces.face(text, suit, static("site/art/cards.svg")), text)


def dot_card(count: str, suit: str) -> SafeString:
    """A screen reader has a word for each dot, so that there is still something to count."""
    label = ", ".join([gettext("dot")] * int(count))
    return _faced(faces.dot_face(int(count), suit, static("site/art/cards.svg")), label)


@register.simple_tag
def suit(letter: str) -> SafeString:
    return _suit(letter, str(_SUIT_NAMES[letter]))


@cache
def _suit(letter: str, name: str) -> SafeString:
    return format_html(
        '<svg class="suit{}" viewBox="-12 -12 24 24" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        " red" if letter in RED_SUITS else "",
        name,
        static("site/art/cards.svg"),
        letter,
    )


def _faced(face: str, label: str) -> SafeString:
    markup = '<svg class="card" viewBox="0 0 100 140" role="img" aria-label="{}">{}</svg>'
    return format_html(markup, label, mark_safe(face))


@lru_cache(maxsize=512)
def _drawing(kind: str, name: str, label: str = "", sprite: str = "") -> SafeString:
    usual_sprite, size = _SPRITES[kind.split()[0]]
    return format_html(
        '<svg class="{}" viewBox="0 0 {}" {}><use href="{}#{}"/></svg>',
        kind,
        size,
        format_html('role="img" aria-label="{}"', label) if label else _HIDDEN,
        static(f"site/art/{sprite or usual_sprite}.svg"),
        name,
    )
