"""Telling what kind of file this is from its content, since names and extensions lie."""

import codecs
import re
from contextlib import suppress

from django.utils.translation import gettext as _

from .oneroster import read_oneroster
from .sheet import RosterError, Sheet, check_size
from .text import read_text
from .workbooks import is_workbook, read_workbook

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = re.compile(r"[\x01-\x08\x0e-\x19]")  # not zeros, with which some exports pad text
_MARKUP = re.compile(
    r'[\s\ufeff]*+(<[?!]|<(html|table|meta|head|body|div)\b|\{\\rtf|\[?\s*\{\s*")', re.I
)
# Neither belongs inside a name: a symbol or dash from the upper half, or a sudden capital.
_MISREAD = re.compile(r"(?<=[A-Za-z])[^\w\x00-\x7f\xa0’´]|(?<=[a-z])[À-ÞŽŠŒŸ]|[ˆƒ\ufffd]")


def read_file(data: bytes) -> Sheet:
    """Read CSV, TSV, plain text, xlsx, xls, ods or a OneRoster zip."""
    check_size(len(data))
    if is_workbook(data):
        return read_oneroster(data, _decode) or read_workbook(data)
    if data.startswith(b"%PDF"):
        raise RosterError(_("This is a PDF. Copy the names from it and paste them instead."))
    text = _decode(data)
    opening = text[:2000]
    if len(_NOT_TEXT.findall(opening)) > len(opening) / 50:
        raise RosterError(
            _(
                "This file is not text or a spreadsheet. "
                "Use CSV, xlsx, xls or ods, or paste the names."
            )
        )
    if _MARKUP.match(text):
        raise RosterError(
            _(
                "This file is a web page or a formatted document, not a plain list. "
                "Open it and save it as CSV or xlsx, or paste the names."
            )
        )
    return read_text(text)


def _decode(data: bytes) -> str:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeError:
            raise RosterError(_("This file is damaged or cut short. Save it again.")) from None
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeError):
        return data.decode()
    # Detection libraries misread short lists. Only Excel for Mac is tried beside Windows.
    legacy = min(
        ("cp1252", "mac-roman"),
        key=lambda name: len(_MISREAD.findall(data[:100_000].decode(name, "replace"))),
    )
    # What is valid UTF-8 stays so, since two programs may have added to one file.
    strays = {0xDC00 + byte: bytes([byte]).decode(legacy, "replace") for byte in range(128, 256)}
    return data.decode("utf-8", "surrogateescape").translate(strays)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as zeros in every other place.
    even, odd = data[:2000:2], data[1:2000:2]
    if odd.count(0) > len(odd) / 3 > 4 * even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 3 > 4 * odd.count(0):
        return "utf-16-be"
    return None
