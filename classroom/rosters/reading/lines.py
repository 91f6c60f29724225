"""Text with no header whose lines are not simply one name each."""

import re
from statistics import mode

from django.utils.translation import gettext as _

from .names import (
    SUFFIXES,
    are_whole_names,
    find_email,
    fold,
    is_note,
    is_plain_name,
    without_extras,
)
from .sheet import MAX_COLUMNS, RosterError, Row, make_rows

_AND = re.compile(r"(?:^| )(?:and|&) ")
_NAME_THEN_DATA = re.compile(r"(?P<name>.{0,100}?[^\W\d][.]?) (?P<data>(?:[MF] )?\d.{2,100})")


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


def without_trailing_columns(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """A table copied from a PDF has only spaces between columns: "Lee, Sam 3 F 04/10/2018"."""
    found = {row: cut for row in rows if (cut := _cut_data(row))}
    # In "Sample Child 101" and "Sample Child 102" the number is all that tells them apart.
    if len({cells for cells, _words in found.values()}) <= len(rows) / 2:
        return rows
    usual = mode(words for _cells, words in found.values())
    names = {row: cells for row, (cells, words) in found.items() if words >= usual - 1}
    return tuple(Row(row.number, names.get(row, row.cells)) for row in rows)


def _cut_data(row: Row) -> tuple[tuple[str, ...], int] | None:
    """The row's cells without the data that follows a name, and how many words that was."""
    for index, cell in enumerate(row.cells[:3]):
        if match := _NAME_THEN_DATA.fullmatch(cell):
            cells = (*row.cells[:index], match["name"], *row.cells[index + 1 :])
            name = " ".join(without_extras(cell) for cell in cells if is_plain_name(cell))
            # In "Sam Lee,Room 101" the number belongs to a column of its own.
            whole = any(are_whole_names([each]) for each in row.cells[:index])
            apart = (whole or is_note(match["name"])) and " " not in match["data"]
            if " " in name and not apart and not is_note(name):
                return cells, len(match["data"].split())
    return None
