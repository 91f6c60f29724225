"""Working out which column holds what: from the header if there is one, or else from the cells."""

from collections import defaultdict
from collections.abc import Callable
from itertools import takewhile

from django.utils.translation import gettext as _

from .headings import (
    NAME_ROLES,
    Clue,
    find_header,
    find_teacher_column,
    puts_family_name_first,
    read_heading,
)
from .names import find_email, fold, has_name, is_note, is_plain_name, starts_with_capitals
from .roster import Column, Role
from .sheet import Page, Row

_SAMPLE_ROWS = 100


class Table:
    """A page divided into titles, header and body, with a guess at its columns."""

    def __init__(self, page: Page) -> None:
        self.title = page.title
        header = find_header(page.rows) or _find_foreign_header(page.rows)
        if header:
            start = page.rows.index(header)
        else:
            start = _count_labeled(page.rows) or _count_titles(page.rows)
        self.headings = header.cells if header else ()
        self.titles = page.rows[:start]
        self.body = page.rows[start + 1 :] if header else _without_indents(page.rows[start:])
        self._sample = self.body[:_SAMPLE_ROWS]
        self._width = max(len(row.cells) for row in (header or page.rows[0], *self._sample))

        self._candidates = self._read_headings()
        self.clues = {
            clue: indexes for clue, indexes in self._candidates.items() if isinstance(clue, Clue)
        }
        self.canvas_column = self._find_canvas_column()
        self.columns = self._guess_columns()
        if Role.NAME in self.columns and self._is_family_first(self.columns[Role.NAME]):
            self.columns[Role.REVERSED_NAME] = self.columns.pop(Role.NAME)

    def describe(self) -> tuple[Column, ...]:
        header = Row(0, self.headings)
        private = self.clues.get(Clue.PRIVATE, [])
        return tuple(
            Column(
                index,
                header.cell(index)[:60] or _("Column %(number)s") % {"number": index + 1},
                () if index in private else tuple(cell[:60] for cell in self._cells(index)[:3]),
            )
            for index in range(self._width)
            if header.cell(index) or self._cells(index)
        )

    def _cells(self, column: int) -> list[str]:
        return [cell for row in self._sample if (cell := row.cell(column))]

    def _mostly(self, column: int, test: Callable[[str], object]) -> bool:
        cells = self._cells(column)
        return sum(bool(test(cell)) for cell in cells) > len(cells) / 2

    def _read_headings(self) -> dict[Role | Clue, list[int]]:
        """The columns that claim each meaning, best first. Empty columns claim nothing."""
        ranked = sorted(enumerate(map(read_heading, self.headings)), key=lambda item: item[1][1])
        candidates = defaultdict(list)
        for index, (meaning, _rank) in ranked:
            if meaning is Role.NAME and not self._mostly(index, has_name):
                meaning = Role.SIS_ID if self._mostly(index, str.isdigit) else None
            if meaning and any(row.cell(index) for row in self.body):
                candidates[meaning].append(index)
        return dict(candidates)

    def _find_canvas_column(self) -> int | None:
        """A plain "ID" is Canvas's only among Canvas's other marks."""
        if Clue.CANVAS_ID in self.clues:
            return self.clues[Clue.CANVAS_ID][0]
        headings = [fold(heading) for heading in self.headings]
        marks = {*headings, *(fold(cell) for row in self.body[:3] for cell in row.cells)}
        if "id" in headings and (
            marks & {"sisuserid", "sisloginid"} or marks >= {"student", "section", "pointspossible"}
        ):
            return headings.index("id")
        return None

    def _guess_columns(self) -> dict[Role, int]:
        columns = {}
        for role in Role:
            found = [i for i in self._candidates.get(role, []) if i != self.canvas_column]
            if role in NAME_ROLES and len(found) > 1 and self._are_rivals(*found[:2]):
                return {}
            if found:
                columns[role] = found[0]
        if not self.headings:
            emails = [i for i in range(self._width) if self._mostly(i, find_email)]
            columns = {Role.EMAIL: emails[0]} if len(emails) == 1 else {}
        if columns.keys().isdisjoint(NAME_ROLES):
            return columns | self._guess_name_column()
        return self._settle_names(columns)

    def _is_family_first(self, column: int) -> bool:
        lines = (row.cell(column) for row in (*self.titles, *self._sample))
        return any(map(puts_family_name_first, lines)) or self._mostly(column, starts_with_capitals)

    def _are_rivals(self, first: int, second: int) -> bool:
        same_heading = read_heading(self.headings[first]) == read_heading(self.headings[second])
        return same_heading and self._cells(first) != self._cells(second)

    def _settle_names(self, columns: dict[Role, int]) -> dict[Role, int]:
        """Beside "Vorname", "Name" is the family name. Beside "Apellidos", "Nombre" is not."""
        missing = [role for role in (Role.GIVEN_NAME, Role.FAMILY_NAME) if role not in columns]
        part = columns.get(Role.GIVEN_NAME, columns.get(Role.FAMILY_NAME))
        if not missing:
            columns.pop(Role.NAME, None)
            columns.pop(Role.REVERSED_NAME, None)
        elif part is not None and (whole := columns.get(Role.NAME)) is not None:
            contained = sum(
                row.cell(part) in row.cell(whole) for row in self._sample if row.cell(part)
            )
            if contained <= len(self._cells(part)) / 2:
                columns[missing[0]] = columns.pop(Role.NAME)
        return columns

    def _guess_name_column(self) -> dict[Role, int]:
        """The one column that looks like names. Of two, either could be the given name."""
        unclaimed = [
            index
            for index in range(self._width)
            if not any(index in claimed for claimed in self._candidates.values())
        ]
        for test in (is_plain_name, has_name):
            found = [index for index in unclaimed if self._holds_names(index, test)]
            if len(found) > 1:
                found = [index for index in found if self._could_be_part_of_name(index, found)]
            if found:
                return {Role.NAME: found[0]} if len(found) == 1 else {}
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
        if read_heading(cell)[0] in (Role.SIS_ID, Role.EMAIL, Clue.ROW_NUMBER):
            below = [row.cell(index) for row in rest if row.cell(index)]
            if below and all(value.isdigit() or find_email(value) for value in below):
                return first
    return None


def _count_labeled(rows: tuple[Row, ...]) -> int:
    """How many rows at the top describe the class, as in "Teacher:, Pat" and "Room:, 12"."""

    def is_label(cell: str) -> bool:
        if find_teacher_column([cell]) is not None:
            return True
        return cell.endswith(":") and read_heading(cell)[0] not in NAME_ROLES

    labels = list(takewhile(is_label, (row.cell(0) for row in rows)))
    # With no teacher among them they may be like "Boys:", which has a child beside it.
    return len(labels) if find_teacher_column(labels) is not None else 0


def _count_titles(rows: tuple[Row, ...]) -> int:
    """With no header to go by, a title is set apart by a gap and written unlike the rest."""
    gap = next(
        (i for i in (1, 2, 3) if i + 1 < len(rows) and rows[i].number > rows[i - 1].number + 1), 0
    )
    lines = [", ".join(filter(None, row.cells)) for row in rows[:_SAMPLE_ROWS]]
    habits: list[Callable[[str], bool]] = [
        lambda line: "," in line,
        lambda line: line.split()[-1][0].isupper(),
    ]
    unlike = any(
        all(map(habit, lines[gap:])) and not any(map(habit, lines[:gap])) for habit in habits
    )
    return gap if unlike else 0


def _without_indents(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Line up a list with one entry a row, however each is indented."""
    filled = [Row(row.number, tuple(filter(None, row.cells))) for row in rows]
    return tuple(filled) if all(len(row.cells) == 1 for row in filled) else rows
