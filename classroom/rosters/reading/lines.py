"""Text with no header that has several children to a line."""

import re

from django.utils.translation import gettext as _

from .names import SUFFIXES, are_whole_names, find_email, fold, is_note, is_plain_name
from .sheet import MAX_COLUMNS, RosterError, Row, make_rows

_AND = re.compile(r"(?:^| )(?:and|&) ")


def several_to_a_line(rows: tuple[Row, ...], *, typed: bool) -> tuple[Row, ...]:
    """A row for each child in the likes of "Ana, Ben and Cy". Empty if this is not such a list."""
    if len(rows) == 1 and len(rows[0].cells) == MAX_COLUMNS:
        raise RosterError(_("There are too many names on one line. Put each on its own line."))
    lines = {row.number: _entries(row) for row in rows}
    listing = {number: line for number, line in lines.items() if not is_note(" ".join(line))}
    crowded = [line for line in listing.values() if len(line) > 1]
    if not crowded or not all(is_plain_name(entry) for line in crowded for entry in line):
        return ()
    whole = all(map(are_whole_names, crowded))
    if len(listing) == 1:
        # Two parts around a comma are otherwise one child, last name first.
        joined = any(
            _AND.search(cell) for row in rows if row.number in listing for cell in row.cells
        )
        several = whole or joined or len(crowded[0]) > 2
    else:
        # Lines of one length may be columns, such as a child and a parent.
        ragged = len({len(line) for line in listing.values()}) > 1
        addressed = all(find_email(entry) for line in crowded for entry in line)
        several = whole and (addressed or (ragged and typed))
    if not several:
        return ()
    return make_rows(
        (number, [entry])
        for number, line in lines.items()
        for entry in (line if number in listing else [", ".join(line)])
    )


def _entries(row: Row) -> list[str]:
    """The names on a line. A suffix stays with its name, and an address ends one."""
    cells = [part for cell in row.cells for part in _AND.split(cell) if part]
    addressed = sum(bool(find_email(cell)) for cell in cells) > 1 and find_email(cells[-1])
    entries: list[str] = []
    for cell in cells:
        if entries and (not find_email(entries[-1]) if addressed else fold(cell) in SUFFIXES):
            entries[-1] += f", {cell}"
        else:
            entries.append(cell)
    return entries
