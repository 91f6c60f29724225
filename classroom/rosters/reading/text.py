"""Splitting text into cells. `csv.Sniffer` is no help: it splits a list of names on spaces."""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice

from django.utils.translation import gettext as _

from .document import MAX_TITLE_ROWS, Document, RosterError, Row, Worksheet, check_size, make_rows
from .headings import find_header, read_heading
from .lines import one_child_to_a_row
from .names import SUFFIXES, are_whole_names, bare, is_half_of_name
from .pdf import restore_rows, without_trailing_columns
from .roster import Field

_SEPARATORS = "\t;|,"
_DECLARED_SEPARATOR = re.compile(r'\s*"?sep=(.)"?[,;\t ]*(?=\n)', re.I)
_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_FILLED_LINE = re.compile(r'^.*?[^\s,;|"].*', re.M)


def read_text(text: str) -> Document:
    """Read a paste, or the text of a file."""
    check_size(len(text))
    text = restore_rows(_LINE_BREAK.sub("\n", text.lstrip("\ufeff")))
    if declared := _DECLARED_SEPARATOR.match(text):
        text = text[declared.end() :]
    opening = "\n".join(line[0] for line in islice(_FILLED_LINE.finditer(text), MAX_TITLE_ROWS))
    separator = declared[1] if declared and declared[1] != '"' else _find_separator(opening)
    rows = _split(text, separator)
    header = find_header(rows)
    if header is None:
        rows = without_trailing_columns(rows)
        if spread := one_child_to_a_row(rows, typed=separator == "," and _is_typed(text)):
            return Document((Worksheet("", spread),))
    if separator == ",":
        rows = _rejoin_names(rows, header, text)
    return Document((Worksheet("", rows),))


def _find_separator(opening: str) -> str:
    """The one that reveals a header, or else the one that most lines have."""

    def merit(separator: str) -> tuple[int, bool]:
        rows = _split(opening, separator)
        header = find_header(rows)
        split_rows = sum(len(row.cells) > 1 for row in rows)
        return len(header.cells) if header else 0, split_rows > len(rows) / 2

    merits = {separator: merit(separator) for separator in _SEPARATORS if separator in opening}
    useful = [separator for separator, (width, most) in merits.items() if width > 1 or most]
    return max(useful, key=merits.__getitem__, default=",")


def _split(text: str, separator: str) -> tuple[Row, ...]:
    lines = text.split("\n")
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        return make_rows(enumerate(read((line + "\n" for line in lines), strict=True), 1))
    # A stray quotation mark must not swallow the children after it, so each line stands alone.
    try:
        return make_rows(
            (number, next(read([line]))) for number, line in enumerate(lines, 1) if line
        )
    except csv.Error:
        raise RosterError(_("A line of this text is far too long for a class list.")) from None


def _rejoin_names(rows: tuple[Row, ...], header: Row | None, text: str) -> tuple[Row, ...]:
    """Undo the split of "Lee, Sam" where nobody put quotation marks around it."""
    if header:
        whole = (Field.NAME, Field.REVERSED_NAME)
        columns = [i for i, cell in enumerate(header.cells) if read_heading(cell)[0] in whole]
        width = len(header.cells)
        return tuple(_rejoin(row, columns) if any(row.cells[width:]) else row for row in rows)
    # Where every line is like "Ava Lee, Ben Ortiz", only the teacher knows if that is one child.
    unclear = all(are_whole_names([row.cell(0), row.cell(1)]) for row in rows)
    if unclear or not _is_typed(text):
        return rows
    return tuple(_rejoin(row, range(3)) for row in rows)


def _is_typed(text: str) -> bool:
    """People type a space after a comma. Without one these are columns, in an unknown order."""
    unspaced = re.findall(r',(?:\d+[.)]? )?[^\W\d]|,"', text)  # before a name, numbered or not
    return len(re.findall(r",[ \xa0]+\S", text)) >= len(unspaced)


def _rejoin(row: Row, columns: Iterable[int]) -> Row:
    cells = list(row.cells)
    for index in columns:
        if is_half_of_name(row.cell(index)) and is_half_of_name(row.cell(index + 1)):
            suffixed = any(bare(cell) in SUFFIXES for cell in cells[index + 1 : index + 3])
            end = index + (3 if suffixed else 2)
            cells[index:end] = [", ".join(filter(None, cells[index:end]))]
            break
    return Row(row.number, tuple(cells))
