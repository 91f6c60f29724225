"""Telling what kind of file this is from its content, since names and extensions lie."""

import codecs
import io
import re
import zipfile

import chardet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from .document import Document, RosterError, check_size
from .oneroster import read_oneroster, unpack_oneroster
from .text import read_text
from .workbooks import is_workbook, read_workbook

ENCODINGS = {
    "utf-8": gettext_lazy("Any language (UTF-8)"),
    "cp1252": gettext_lazy("English, Spanish, French, German or Portuguese (Windows)"),
    "mac-roman": gettext_lazy("English, Spanish, French, German or Portuguese (Mac)"),
    "cp1250": gettext_lazy("Polish, Czech, Hungarian or Romanian"),
    "cp1254": gettext_lazy("Turkish"),
    "cp1251": gettext_lazy("Russian, Ukrainian or Bulgarian"),
    "cp1256": gettext_lazy("Arabic"),
    "gb18030": gettext_lazy("Chinese (simplified)"),
    "utf-16": gettext_lazy("Excel’s “Unicode Text” (UTF-16)"),
    "utf-16-le": gettext_lazy("Other Unicode (UTF-16 LE)"),
    "utf-16-be": gettext_lazy("Other Unicode (UTF-16 BE)"),
    "utf-32": gettext_lazy("Other Unicode (UTF-32)"),
}
# Given cp1250 and cp1254 as well, chardet misreads many a short Western list.
_GUESSED = {*ENCODINGS, "utf-8-sig"} - {"cp1250", "cp1254"}
_MARKUP = re.compile(r'\s*+(<[?!]|<(html|table|meta|head|body|div)\b|\{\\rtf|\[?\s*\{\s*")', re.I)


def read_file(data: bytes, encoding: str | None = None) -> Document:
    """Read CSV, TSV, plain text, xlsx, xls, ods or a OneRoster zip.

    `encoding` is a key of `ENCODINGS`. Without one, it is guessed.
    """
    check_size(len(data))
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        archive = None
    if archive and (files := unpack_oneroster(archive)):
        encoding = encoding or _guess_encoding(b"".join(files.values()))
        texts = {name: _decode(content, encoding) for name, content in files.items()}
        return Document((read_oneroster(texts),), encoding)
    if is_workbook(data):
        return read_workbook(data, archive)
    if data.startswith(b"%PDF"):
        raise RosterError(_("This is a PDF. Copy the names from it and paste them instead."))
    encoding = encoding or _guess_encoding(data)
    text = _decode(data, encoding)
    if _MARKUP.match(text):
        raise RosterError(
            _(
                "This file is a web page or a formatted document, not a plain list. "
                "Open it and save it as CSV or xlsx, or paste the names."
            )
        )
    return Document(read_text(text).worksheets, encoding)


def _guess_encoding(data: bytes) -> str:
    # All of it is looked at, since the first accent may be in the last row.
    guess = chardet.detect(
        data, include_encodings=_GUESSED, max_bytes=len(data) + 1, compat_names=False
    )
    if not guess["encoding"]:
        raise RosterError(
            _(
                "This file is not text or a spreadsheet. "
                "Use CSV, xlsx, xls or ods, or paste the names."
            )
        )
    return guess["encoding"].removesuffix("-sig")


def _decode(data: bytes, encoding: str) -> str:
    # In any other encoding, UTF-8's byte order mark would spoil the first heading.
    return data.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")
