"""Keeps names and arithmetic in order among text that runs the other way.

Left alone, a browser shows "9 − 4" as "4 − 9" in an Arabic sentence, and swaps two Arabic names
in an English list. Such text comes from templates, messages and joined lists alike, so it is
isolated in one place: the finished page. Unicode's isolates do it, because unlike <bdi> they also
work in titles, menus and drawings. Stored text, form values and exports never get them.
"""

import re
from collections.abc import Callable
from html import escape, unescape

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language_bidi

_Handler = Callable[[HttpRequest], HttpResponse]

_LEFT_TO_RIGHT, _RIGHT_TO_LEFT, _END = "\u2066", "\u2067", "\u2069"

_RTL_SCRIPTS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RTL = f"[{_RTL_SCRIPTS}]"
_LTR = rf"[^\W\d_{_RTL_SCRIPTS}]"
_HAS_RTL = re.compile(_RTL)
# In UTF-8, each of those letters begins with a byte from D6 to E0, or with EF.
_NEVER_BEGIN_RTL = bytes({*range(256)} - {*range(0xD6, 0xE1), 0xEF})


def _phrase(letter: str, other: str) -> str:
    """Words of one direction, up to a word of the other or the next item of a list."""
    words = rf"\d*{letter}(?:(?:(?!{other}|[,:] |[·\n]).)*{letter})?[\u0300-\u036f]*\d*"
    initial = "|".join(rf"(?<= {letter}{{{length}}})\." for length in (1, 2, 3))
    # As in "Ada Q. (2)" and "Room 3", but not "Ada 3 cards".
    number = r" \(\d+\)| \d+(?=\s*$|[,.:!?،] | ·)"
    return rf"{words}(?:{initial})?(?:{number})?"


_OPERAND = r"[(+−]*\d+(?:[./:]\d+)*[)%]*"
_ARITHMETIC = rf"(?!\d+(?![\d)%]|[./:]\d| ?[-+−×÷=] ?[(−\d?])){_OPERAND}"
_ARITHMETIC += rf"(?: ?[-+−×÷=] ?(?:{_OPERAND}|\?))*"
_AMONG_LTR = re.compile(_phrase(_RTL, _LTR))
_AMONG_RTL = re.compile(rf"(?:--)?{_phrase(_LTR, _RTL)}|{_ARITHMETIC}")
# Without the separators that join it to its neighbors.
_WHOLE = re.compile(r"(?![\d\s,:·]*$)[^\s,:·](?:.*[^\s,:·])?", re.DOTALL)

_MARKUP = re.compile(
    r"""(<textarea\b.*?</textarea>|<!--.*?-->|<(?:[^>"']|"[^"]*"|'[^']*')*>)""", re.DOTALL
)
_TAG = re.compile(r"<(/?)(\w+)")
_DIR = re.compile(r' dir="(ltr|rtl)"')
_SHOWN_ATTRIBUTE = re.compile(r'( (?:hx-confirm|title)=")([^"]*)')


def _isolate_text(markup: str, rtl: bool) -> str:
    text = unescape(markup)
    if _HAS_RTL.search(text):
        pattern = _AMONG_RTL if rtl else _AMONG_LTR
    elif rtl and any(map(str.isalnum, text)):
        pattern = _WHOLE
    else:
        return markup
    start = _LEFT_TO_RIGHT if rtl else _RIGHT_TO_LEFT
    return escape(pattern.sub(rf"{start}\g<0>{_END}", text))


def isolate(html: str, *, rtl: bool) -> str:
    """`rtl` is the direction outside any element that has a `dir`."""
    if not (rtl or _HAS_RTL.search(html)):
        return html
    parts = _MARKUP.split(html)
    # Each open element that set a direction, and any of the same name inside it.
    enclosing = [("", rtl)]
    for index, part in enumerate(parts):
        within, rtl = enclosing[-1]
        if index % 2 == 0:
            parts[index] = _isolate_text(part, rtl)
        elif tag := _TAG.match(part):
            closes, name = tag.groups()
            if closes:
                if name == within:
                    enclosing.pop()
            elif own := _DIR.search(part):
                enclosing.append((name, own[1] == "rtl"))
            elif name == within:
                enclosing.append((name, rtl))
            parts[index] = _isolate_attributes(part, rtl)
    return "".join(parts)


def _isolate_attributes(tag: str, rtl: bool) -> str:
    return _SHOWN_ATTRIBUTE.sub(lambda found: found[1] + _isolate_text(found[2], rtl), tag)


def isolating(get_response: _Handler) -> _Handler:
    """Comes after the middleware that chooses the language, which tells a partial's direction."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            rtl = get_language_bidi()
            # Most pages need nothing, and their bytes tell so sooner than a search of their text.
            if rtl or response.content.translate(None, _NEVER_BEGIN_RTL):
                response.content = isolate(response.content.decode(), rtl=rtl)
        return response

    return middleware
