"""A table copied from a PDF, which has only spaces or line breaks between its cells."""

import re
from statistics import mode

from django.utils.translation import gettext as _

from .document import MAX_ROWS, RosterError, Row
from .headings import NAME_FIELDS, Clue, read_heading
from .names import are_whole_names, bare, is_note, is_plain_name, without_extras
from .roster import Field

_OTHER_HEADINGS = {"grade", "gender", "sex", "age", "dob", "birthdate", "dateofbirth", "teacher"}
_NUMBERED = re.compile(r"(?:^| )(\d{1,3})[.)]? (?=[^\W\d]{2})")
# The data starts with a figure, a code such as "CE2", or a sex with any K for kindergarten.
_NAME_THEN_DATA = re.compile(
    r"(?P<name>.{0,100}?[^\W\d][.]?) (?!\S*@)"
    r"(?P<data>[A-Z]{0,3}\d.{0,100}|(K )?([MF]|Male|Female)( K)?( \d.{0,100})?)"
)


def restore_rows(text: str) -> str:
    """The text with a line for each child, if it was copied in some other order."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if len(lines) > MAX_ROWS or "\t" in text:
        return text
    return "\n".join(_from_single_cells(lines) or _from_side_by_side(lines)) or text


def _from_single_cells(lines: list[str]) -> list[str]:
    """Rows from a cell on each line, which come column by column or else row by row."""
    starts = [index for index, line in enumerate(lines) if _is_one_heading(line)]
    meanings = {read_heading(lines[index])[0] for index in starts}
    if len(meanings) < 2 or meanings.isdisjoint(NAME_FIELDS):
        return []
    titles, cells, width = lines[: starts[0]], lines[starts[0] :], len(starts)
    columns = [lines[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    if len(set(map(len, columns))) == 1:
        return titles + ["\t".join(row) for row in zip(*columns, strict=True)]
    # Other headings can be the titles of a plain list, as in "Homeroom" over "Students".
    if not meanings >= {Field.GIVEN_NAME, Field.FAMILY_NAME}:
        return []
    if all(map(_is_one_heading, cells[:width])) and len(cells) % width == 0:
        return titles + ["\t".join(cells[i : i + width]) for i in range(0, len(cells), width)]
    raise RosterError(
        _(
            "The first and last names are on separate lines, and cannot be paired. "
            "Put each child’s whole name on one line."
        )
    )


def _is_one_heading(line: str) -> bool:
    meaning = read_heading(line)[0]
    # Child is also a surname, and so are Stafford and Parente, which begin like headings.
    known = isinstance(meaning, Field) or meaning in (Clue.ROW_NUMBER, Clue.STATUS)
    return (known and bare(line) != "child") or bare(line) in _OTHER_HEADINGS


def _from_side_by_side(lines: list[str]) -> list[str]:
    """A line for each child in "1. Ana 3. Cy" over "2. Ben 4. Di", if the numbers run from 1."""
    others = []
    numbered: list[tuple[int, str]] = []
    for line in lines:
        before, *parts = _NUMBERED.split(line)
        if before:
            others.append(line)
        else:
            numbered += zip(map(int, parts[::2]), parts[1::2], strict=True)
    numbered.sort()
    in_sequence = [number for number, _name in numbered] == list(range(1, len(numbered) + 1))
    if not in_sequence or len(others) + len(numbered) == len(lines):
        return []
    return others + [f"{number}. {name}" for number, name in numbered]


def without_trailing_columns(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Cut "Lee, Sam 3 F 04/10/2018" down to the name, if most rows are like it."""
    found = {row: cut for row in rows if (cut := _cut_data(row))}
    listed = sum(row in found or not is_note(" ".join(row.cells)) for row in rows)
    # In "Sample Child 101" and "Sample Child 102" the number is all that tells them apart.
    if len({cells for cells, _data in found.values()}) <= listed / 2:
        return rows
    tails = [data for _cells, data in found.values()]
    if len(tails) == 1 and len(tails[0]) < 3:  # alone, the 2 of "Lee, Sam 2" is no column
        return rows
    # A row with far less data than the others may have a number that is part of its name.
    usual = mode(len(data.split()) for data in tails)
    names = {row: cells for row, (cells, data) in found.items() if len(data.split()) >= usual - 1}
    return tuple(Row(row.number, names.get(row, row.cells)) for row in rows)


def _cut_data(row: Row) -> tuple[tuple[str, ...], str] | None:
    """The row's cells without the data that follows a name, and that data."""
    for index, cell in enumerate(row.cells[:3]):
        if match := _NAME_THEN_DATA.fullmatch(cell):
            cells = (*row.cells[:index], match["name"], *row.cells[index + 1 :])
            name = " ".join(without_extras(cell) for cell in cells if is_plain_name(cell))
            # In "Sam Lee,Room 101" the number belongs to a column of its own.
            whole = any(are_whole_names([earlier]) for earlier in row.cells[:index])
            apart = (whole or is_note(match["name"])) and " " not in match["data"]
            if " " in name and not apart and not is_note(name):
                return cells, match["data"]
    return None
