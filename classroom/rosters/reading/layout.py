"""Working out which column holds what: from the header if there is one, or else from the cells."""

from collections import defaultdict
from collections.abc import Callable
from itertools import takewhile

from django.utils.translation import gettext as _

from .document import Row, Worksheet
from .headings import (
    NAME_FIELDS,
    Clue,
    find_header,
    find_teacher_column,
    puts_family_name_first,
    read_heading,
)
from .names import bare, could_be_name, find_email, is_note, is_plain_name, starts_with_capitals
from .roster import Column, Field

_SAMPLE_ROWS = 100


class Layout:
    """A worksheet divided into titles, header and body, with a guess at its columns."""

    def __init__(self, worksheet: Worksheet) -> None:
        self.title, rows = worksheet.title, worksheet.rows
        header = find_header(rows) or _find_foreign_header(rows)
        start = rows.index(header) if header else _count_label_rows(rows) or _count_title_rows(rows)
        self.headings = header.cells if header else ()
        self.titles = rows[:start]
        self.body = rows[start + 1 :] if header else _without_indents(rows[start:])
        self._sample = self.body[:_SAMPLE_ROWS]
        self._width = max(len(row.cells) for row in (header or rows[0], *self._sample))

        self.by_meaning = self._read_headings()
        self.canvas_column = self._find_canvas_column()
        self.columns = self._guess_columns()
        if Field.NAME in self.columns and self._is_family_first(self.columns[Field.NAME]):
            self.columns[Field.REVERSED_NAME] = self.columns.pop(Field.NAME)

    def all_columns(self) -> list[Column]:
        header = Row(0, self.headings)
        private = self.by_meaning[Clue.PRIVATE]
        return [
            Column(
                index,
                header.cell(index)[:60] or _("Column %(number)s") % {"number": index + 1},
                () if index in private else tuple(cell[:60] for cell in self._cells(index)[:3]),
            )
            for index in range(self._width)
            if header.cell(index) or self._cells(index)
        ]

    def _cells(self, column: int) -> list[str]:
        return [cell for row in self._sample if (cell := row.cell(column))]

    def _mostly(self, column: int, test: Callable[[str], object]) -> bool:
        cells = self._cells(column)
        return sum(bool(test(cell)) for cell in cells) > len(cells) / 2

    def _read_headings(self) -> dict[Field | Clue, list[int]]:
        """The columns whose headings have each meaning, best first. Empty ones have none."""
        ranked = sorted(enumerate(map(read_heading, self.headings)), key=lambda item: item[1][1])
        candidates = defaultdict(list)
        for index, (meaning, _rank) in ranked:
            if meaning is Field.NAME and not self._mostly(index, could_be_name):
                meaning = Field.SIS_ID if self._mostly(index, str.isdigit) else None
            if meaning and any(row.cell(index) for row in self.body):
                candidates[meaning].append(index)
        return candidates

    def _find_canvas_column(self) -> int | None:
        """A plain "ID" is Canvas's only among Canvas's other marks."""
        if found := self.by_meaning[Clue.CANVAS_ID]:
            return found[0]
        headings = [bare(heading) for heading in self.headings]
        marks = {*headings, *(bare(cell) for row in self.body[:3] for cell in row.cells)}
        if "id" in headings and (
            marks & {"sisuserid", "sisloginid"} or marks >= {"student", "section", "pointspossible"}
        ):
            return headings.index("id")
        return None

    def _guess_columns(self) -> dict[Field, int]:
        columns = {}
        for field in Field:
            found = [i for i in self.by_meaning[field] if i != self.canvas_column]
            if field in NAME_FIELDS and len(found) > 1 and self._are_rivals(*found[:2]):
                return {}
            if found:
                columns[field] = found[0]
        if not self.headings:
            emails = [i for i in range(self._width) if self._mostly(i, find_email)]
            columns = {Field.EMAIL: emails[0]} if len(emails) == 1 else {}
        if columns.keys().isdisjoint(NAME_FIELDS):
            return columns | self._guess_name_column()
        return self._choose_name_columns(columns)

    def _is_family_first(self, column: int) -> bool:
        lines = (row.cell(column) for row in (*self.titles, *self._sample))
        return any(map(puts_family_name_first, lines)) or self._mostly(column, starts_with_capitals)

    def _are_rivals(self, first: int, second: int) -> bool:
        """Whether two columns have equally good headings, and different cells."""
        same_heading = read_heading(self.headings[first]) == read_heading(self.headings[second])
        return same_heading and self._cells(first) != self._cells(second)

    def _choose_name_columns(self, columns: dict[Field, int]) -> dict[Field, int]:
        """Beside "Vorname", "Name" is the family name. Beside "Apellidos", "Nombre" is not."""
        missing = [field for field in (Field.GIVEN_NAME, Field.FAMILY_NAME) if field not in columns]
        part = columns.get(Field.GIVEN_NAME, columns.get(Field.FAMILY_NAME))
        if not missing:
            columns.pop(Field.NAME, None)
            columns.pop(Field.REVERSED_NAME, None)
        elif part is not None and (whole := columns.get(Field.NAME)) is not None:
            contained = sum(
                row.cell(part) in row.cell(whole) for row in self._sample if row.cell(part)
            )
            if contained <= len(self._cells(part)) / 2:
                columns[missing[0]] = columns.pop(Field.NAME)
        return columns

    def _guess_name_column(self) -> dict[Field, int]:
        """The one column that looks like names. Of two, either could be the given name."""
        unclaimed = sorted(set(range(self._width)).difference(*self.by_meaning.values()))
        for test in (is_plain_name, could_be_name):
            found = [index for index in unclaimed if self._holds_names(index, test)]
            if len(found) > 1:
                found = [index for index in found if self._could_be_part_of_name(index, found)]
            if found:
                return {Field.NAME: found[0]} if len(found) == 1 else {}
        return {}

    def _holds_names(self, column: int, test: Callable[[str], bool]) -> bool:
        cells = [cell for cell in self._cells(column) if not is_note(cell)]
        return sum(map(test, cells)) > len(cells) / 2

    def _could_be_part_of_name(self, column: int, others: list[int]) -> bool:
        """Beside whole names, a column of a few repeated words is a group or the like."""
        cells = self._cells(column)
        whole_names = any(self._mostly(other, lambda cell: " " in cell) for other in others)
        return not whole_names or len(set(cells)) > len(self._sample) / 2


def _find_foreign_header(rows: tuple[Row, ...]) -> Row | None:
    """In "Nimi, ID" only "ID" is known, but over a column of numbers it is no child's."""
    first, rest = rows[0], rows[1:_SAMPLE_ROWS]
    for index, cell in enumerate(first.cells):
        if read_heading(cell)[0] in (Field.SIS_ID, Field.EMAIL, Clue.ROW_NUMBER):
            below = [row.cell(index) for row in rest if row.cell(index)]
            if below and all(value.isdigit() or find_email(value) for value in below):
                return first
    return None


def _count_label_rows(rows: tuple[Row, ...]) -> int:
    """How many rows at the top describe the class, as in "Teacher:, Pat" and "Room:, 12"."""

    def is_label(cell: str) -> bool:
        if find_teacher_column([cell]) is not None:
            return True
        return cell.endswith(":") and read_heading(cell)[0] not in NAME_FIELDS

    labels = list(takewhile(is_label, (row.cell(0) for row in rows)))
    # With no teacher among them they may be like "Boys:", which has a child beside it.
    return len(labels) if find_teacher_column(labels) is not None else 0


def _count_title_rows(rows: tuple[Row, ...]) -> int:
    """With no header to go by, a title is set apart by a gap and written unlike the rest."""
    gap = next(
        (i for i in (1, 2, 3) if i + 1 < len(rows) and rows[i].number > rows[i - 1].number + 1), 0
    )
    lines = [", ".join(filter(None, row.cells)) for row in rows[:_SAMPLE_ROWS]]
    styles: list[Callable[[str], bool]] = [
        lambda line: "," in line,
        lambda line: line.split()[-1][0].isupper(),
    ]
    unlike = any(
        all(map(style, lines[gap:])) and not any(map(style, lines[:gap])) for style in styles
    )
    return gap if unlike else 0


def _without_indents(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Line up a list with one entry a row, however each is indented."""
    filled = [Row(row.number, tuple(filter(None, row.cells))) for row in rows]
    return tuple(filled) if all(len(row.cells) == 1 for row in filled) else rows
