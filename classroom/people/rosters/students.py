"""Finding the students in a sheet."""

from collections.abc import Mapping
from unicodedata import normalize

from django.utils.translation import gettext as _
from msgspec.structs import replace

from .columns import Table
from .roster import MAX_NAME_LENGTH, ColumnsUnclear, LeftOut, Reason, Role, Roster, RosterStudent
from .rows import leave_out, read_rows
from .sheet import MAX_ROWS, RosterError, Row, Sheet, too_many_rows

_Found = list[tuple[Row, RosterStudent]]


def find_students(
    sheet: Sheet, columns: Mapping[Role, int] | None = None, section: str | None = None
) -> Roster:
    """Read every section, or the one named. Any `columns` given replace the guess entirely."""
    tables = [Table(page) for page in sheet.pages if page.rows]
    if not any(table.body for table in tables):
        raise RosterError(_("There are no names in this list."))
    if sum(len(table.body) for table in tables) > MAX_ROWS:
        raise too_many_rows()
    lists = _class_lists([table for table in tables if table.body])
    shown = next((table for table in lists if table.title == section), lists[0])
    chosen = {Role(role): index for role, index in columns.items()} if columns else shown.columns
    _check_columns(shown, chosen, guessed=not columns)

    found: _Found = []
    left_out = [
        leave_out(
            table.titles[0] if table.titles else table.body[0], table.title, Reason.OTHER_WORKSHEET
        )
        for table in tables
        if table.body and table not in lists
    ]
    for table in lists:
        alike = table.headings == shown.headings
        for row, entry in read_rows(table, chosen if alike else table.columns):
            if isinstance(entry, LeftOut):
                left_out.append(entry)
            elif len(lists) > 1 and not entry.section:
                found.append((row, replace(entry, section=table.title[:MAX_NAME_LENGTH])))
            else:
                found.append((row, entry))

    found = _with_sections_spelled_alike(found)
    sections = tuple(dict.fromkeys(student.section for _row, student in found if student.section))
    if section and section not in sections:
        raise RosterError(_("This list has no section called “%(name)s”.") % {"name": section})
    students, repeats = _without_repeats(
        [item for item in found if not section or item[1].section == section]
    )
    if not students:
        raise ColumnsUnclear(_nobody_found(left_out), shown.describe(), chosen)
    left_out = sorted(left_out + repeats, key=lambda entry: entry.row)
    return Roster(tuple(students), tuple(left_out), chosen, shown.describe(), sections)


def _class_lists(tables: list[Table]) -> list[Table]:
    """Where some worksheets have a header over names, the others are notes."""
    named = [table for table in tables if _has_names(table.columns)]
    alike = [table for table in tables if table.headings == tables[0].headings]
    return [table for table in named if table.headings] or named or alike


def _has_names(columns: Mapping[Role, int]) -> bool:
    return any(role in columns for role in (Role.NAME, Role.REVERSED_NAME, Role.GIVEN_NAME))


def _check_columns(table: Table, columns: dict[Role, int], *, guessed: bool) -> None:
    headers = table.describe()
    if not guessed and not set(columns.values()) <= {header.index for header in headers}:
        message = _("One of the chosen columns is not in this list. Choose the columns again.")
    elif _has_names(columns):
        return
    elif not guessed:
        message = _("Choose a column for the whole name or for the first name.")
    elif len(headers) == 1:
        message = _("This list has only one column, and it does not seem to hold first names.")
    elif table.headings:
        message = _(
            "The headings do not make clear which column holds the students’ names. "
            "Choose the columns, or head them “First name” and “Last name”."
        )
    else:
        message = _(
            "This list has no headings, so it is not clear which column holds which name. "
            "Choose the columns, or head them “First name” and “Last name”."
        )
    raise ColumnsUnclear(message, headers, table.columns)


def _with_sections_spelled_alike(found: _Found) -> _Found:
    """Choosing "Blue" must not miss the child in "BLUE"."""
    spellings: dict[str, str] = {}

    def first_spelling(section: str) -> str:
        return spellings.setdefault(normalize("NFKC", section).casefold().rstrip("."), section)

    return [
        (row, replace(student, section=first_spelling(student.section))) for row, student in found
    ]


def _without_repeats(found: _Found) -> tuple[list[RosterStudent], list[LeftOut]]:
    """Two children may share a name, so only a shared identifier makes a row a repeat."""
    students, repeats, seen = [], [], set()
    for row, student in found:
        identifier = student.canvas_id or student.sis_id or student.login or student.email
        key = (student.name.casefold(), identifier.casefold())
        if identifier and key in seen:
            repeats.append(leave_out(row, student.name, Reason.REPEATED))
        else:
            students.append(student)
            seen.add(key)
    return students, repeats


def _nobody_found(left_out: list[LeftOut]) -> str:
    last = left_out[-1]
    return _("No students were found. Row %(row)s, for one, was left out: %(reason)s.") % {
        "row": last.row,
        "reason": last.reason.label,
    }
