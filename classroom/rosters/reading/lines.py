"""Text with no header that has several children to a line."""

import re

from django.utils.translation import gettext as _

from .document import MAX_COLUMNS, RosterError, Row, make_rows
from .names import SUFFIXES, are_whole_names, bare, find_email, is_note, is_plain_name

_AND = re.compile(r"(?:^| )(?:and|&) ")


def one_child_to_a_row(rows: tuple[Row, ...], *, typed: bool) -> tuple[Row, ...]:
    """A row for each child in the likes of "Ana, Ben and Cy". Empty if this is not such a list."""
    if len(rows) == 1 and len(rows[0].cells) == MAX_COLUMNS:
        raise RosterError(_("There are too many names on one line. Put each on its own line."))
    lines = {row.number: _names_on(row) for row in rows}
    name_lines = {number: line for number, line in lines.items() if not is_note(" ".join(line))}
    shared_lines = [line for line in name_lines.values() if len(line) > 1]
    if not shared_lines or not all(is_plain_name(name) for line in shared_lines for name in line):
        return ()
    whole = all(map(are_whole_names, shared_lines))
    if len(name_lines) == 1:
        # Two parts around a comma are otherwise one child, last name first.
        [row] = (row for row in rows if row.number in name_lines)
        several = whole or any(map(_AND.search, row.cells)) or len(shared_lines[0]) > 2
    else:
        # Lines of one length may be columns, such as a child and a parent.
        ragged = len({len(line) for line in name_lines.values()}) > 1
        addressed = all(find_email(name) for line in shared_lines for name in line)
        several = whole and (addressed or (ragged and typed))
    if not several:
        return ()
    return make_rows(
        (number, [name])
        for number, line in lines.items()
        for name in (line if number in name_lines else [", ".join(line)])
    )


def _names_on(row: Row) -> list[str]:
    """The names on a line. A suffix stays with its name, and an address ends one."""
    cells = [part for cell in row.cells for part in _AND.split(cell) if part]
    addressed = sum(bool(find_email(cell)) for cell in cells) > 1 and find_email(cells[-1])
    names: list[str] = []
    for cell in cells:
        if names and (not find_email(names[-1]) if addressed else bare(cell) in SUFFIXES):
            names[-1] += f", {cell}"
        else:
            names.append(cell)
    return names
