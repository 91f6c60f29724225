"""The cells of a file or a paste, as tidy text, and the limits on how many there may be."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from django.utils.translation import gettext as _
from msgspec import Struct

from classroom.people.names import tidy

MAX_BYTES = 5 * 1024 * 1024
MAX_UNPACKED_BYTES = 50 * 1024 * 1024  # of a zip, which an xlsx or ods file is too
MAX_ROWS = 5000  # not counting empty rows, titles or the header
MAX_TITLE_ROWS = 50  # how far down the header is looked for
MAX_COLUMNS = 256  # any beyond these are a gradebook's grades, and are not read

_KEPT_AS_TEXT = re.compile(r'="(.*)"')  # how an export keeps a leading zero from Excel


class RosterError(Exception):
    """A list that cannot be used. The message is translated, and names the cause."""


class Row(Struct, frozen=True):
    number: int  # as a spreadsheet or an editor shows it
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Worksheet(Struct, frozen=True):
    title: str  # Text has one worksheet, with no title.
    rows: tuple[Row, ...]  # those that are not empty


class Document(Struct, frozen=True):
    """All that was read. It may hold birth dates and passwords, so it must never be stored."""

    worksheets: tuple[Worksheet, ...]
    encoding: str = ""  # a key of ENCODINGS; a paste or a workbook has none


def make_rows(numbered: Iterable[tuple[int, Sequence[str]]]) -> tuple[Row, ...]:
    rows = (
        Row(number, tuple(map(tidy_cell, cells[:MAX_COLUMNS])))
        for number, cells in numbered
        if any(cells)
    )
    most = MAX_ROWS + MAX_TITLE_ROWS
    filled = tuple(islice((row for row in rows if any(row.cells)), most + 1))
    if len(filled) > most:
        raise too_many_rows()
    return filled


def tidy_cell(cell: str) -> str:
    cell = tidy(cell)
    return match[1] if (match := _KEPT_AS_TEXT.fullmatch(cell)) else cell


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RosterError(
            _("This is larger than %(limit)s MB. Use a list of just your class.")
            % {"limit": MAX_BYTES // 1024**2}
        )


def too_many_rows() -> RosterError:
    return RosterError(
        _("This list has more than %(limit)s rows. Use a list of just your class.")
        % {"limit": f"{MAX_ROWS:,}"}
    )
