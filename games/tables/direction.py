"""Keeps names and arithmetic in order among text that runs the other way.

Left alone, a browser shows "9 − 4" as "4 − 9" in an Arabic sentence, and swaps two Arabic names
in an English list. `<bdi>` prevents that. Only templates add it, so stored text and files have
none. It cannot go in an attribute or in SVG.
"""

import re
from typing import Any, TypeVar

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language_bidi

register = template.Library()

_Class = TypeVar("_Class")

_RTL_SCRIPTS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# With a number that ends them, as in "Room 3", but not one that begins "3 cards".
_RTL_WORDS = re.compile(rf"[{_RTL_SCRIPTS}]+(?: [{_RTL_SCRIPTS}]+)*(?: \d+(?! ?\w))?")
_LTR_LETTER = re.compile(rf"[^\W\d_{_RTL_SCRIPTS}]")
_NUMBER = r"[+−]?\d+(?:[./]\d+)?"
_OPERAND = rf"\(*{_NUMBER}\)*"
# A calculation, or a number with a sign. Any other number reads the same in both directions.
_ARITHMETIC = re.compile(rf"(?<![\d(]){_OPERAND}(?:\s?[-+−×÷=]\s?{_OPERAND})+|(?=[+−]){_NUMBER}")
_EVERYTHING = re.compile(".+", re.DOTALL)


@register.filter
def bdi(text: object) -> SafeString:
    """A name, title or sum, in <bdi> if it runs against the page.

    Given a sentence in the page's language, it wraps only the parts that do.
    """
    # Anything else, such as a message, may be safe only once it is a `str`.
    html = conditional_escape(text if isinstance(text, str) else str(text))
    if "<bdi>" in html:  # It isolated itself.
        return html
    has_rtl = _RTL_WORDS.search(html)
    if get_language_bidi():
        parts = _ARITHMETIC if has_rtl else _EVERYTHING
    elif has_rtl:
        parts = _RTL_WORDS if _LTR_LETTER.search(html) else _EVERYTHING
    else:
        return html
    return mark_safe(parts.sub(lambda part: f"<bdi>{part[0]}</bdi>", html))


class Isolated(str):
    """Plain text to Python, which a template writes through `bdi` without being asked."""

    def __html__(self) -> SafeString:
        return bdi(str(self))


def isolate_name(model: type[_Class]) -> type[_Class]:
    """Makes a model's `str` an `Isolated`, so that `{{ student }}` is all a template needs."""
    name: Any = model.__str__
    model.__str__ = lambda self: Isolated(name(self))  # type: ignore[method-assign]
    # Jinja2 and `join` ask the object itself, and not its `str`.
    model.__html__ = lambda self: bdi(str(name(self)))  # type: ignore[attr-defined]
    return model
