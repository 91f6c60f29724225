"""The site's drawings, as references into the sprites in static/site/art.

A table is rendered again on every move, so these tags build a short string and use no template.
Only cards are announced to screen readers: every other drawing needs words beside it.
"""

from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.engine import cards
from games.engine.cards import RANKS, SUITS, Card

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
    return _drawing("avatar", key, sprite="looks") if key in OPPONENTS else robot("medium")


@register.simple_tag
def token(name: str) -> SafeString:
    return _drawing("token", name)


@register.simple_tag
def icon(name: str) -> SafeString:
    return _drawing("icon", name)


@register.simple_tag
def avatar(number: int) -> SafeString:
    return _drawing("avatar", f"monster-{number % _AVATAR_COUNT}")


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
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" role="img" aria-label="{}">{}</svg>',
        drawn.text,
        mark_safe(faces.face(drawn, static("site/art/cards.svg"))),
    )


@lru_cache(maxsize=512)
def _drawing(kind: str, name: str, label: str = "", sprite: str = "") -> SafeString:
    usual_sprite, size = _SPRITES[kind]
    return format_html(
        '<svg class="{}" viewBox="0 0 {}" {}><use href="{}#{}"/></svg>',
        kind,
        size,
        format_html('role="img" aria-label="{}"', label) if label else _HIDDEN,
        static(f"site/art/{sprite or usual_sprite}.svg"),
        name,
    )
