"""Finding the students in a sheet."""

import re
from collections.abc import Mapping
from itertools import chain

from django.utils.translation import gettext as _
from msgspec.structs import replace

from .columns import Table
from .headings import NAME_ROLES, find_teacher_column, read_heading
from .names import fold
from .roster import (
    MAX_NAME_LENGTH,
    ColumnsUnclear,
    LeftOut,
    Reason,
    Role,
    Roster,
    RosterStudent,
    Section,
)
from .rows import leave_out, read_rows
from .sections import may_name, read_sections, section_key
from .sheet import MAX_ROWS, RosterError, Row, Sheet, too_many_rows

_Found = list[tuple[Row, RosterStudent, str]]  # with the cell that names their teacher
_Named = dict[str, tuple[str, ...]]  # the sections that each cell names

_MAX_TEACHER_LENGTH = 200
_PLURAL = re.compile(".*[^s]s|gruppen|klassen")


def find_students(
    sheet: Sheet, columns: Mapping[Role, int] | None = None, section: str | None = None
) -> Roster:
    """Read every section, or the one named. Any `columns` given replace the guess entirely."""
    tables = [Table(page) for page in sheet.pages if page.rows]
    if not tables:
        raise RosterError(_("There are no names in this list."))
    if not any(table.body for table in tables) or (
        not columns and all(map(_has_only_headings, tables))
    ):
        raise RosterError(
            _("This list has headings but no names under them. Export it again with its students.")
        )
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
        teacher = find_teacher_column(table.headings)
        for row, entry in read_rows(table, chosen if alike else table.columns):
            if isinstance(entry, LeftOut):
                left_out.append(entry)
            elif len(lists) > 1 and not entry.section:
                found.append(
                    (row, replace(entry, section=table.title[:MAX_NAME_LENGTH]), row.cell(teacher))
                )
            else:
                found.append((row, entry, row.cell(teacher)))

    heading = fold(Row(0, shown.headings).cell(chosen.get(Role.SECTION)))
    named = read_sections(
        (student.section for _row, student, _teacher in found),
        lists=bool(_PLURAL.fullmatch(heading)),
    )
    sections = tuple(dict.fromkeys(chain.from_iterable(named.values())))
    if section:
        left_out += [
            leave_out(row, student.name, Reason.NO_SECTION)
            for row, student, _teacher in found
            if not named[student.section]
        ]
        named = _only(section, named)
        found = [item for item in found if named[item[1].section]]
    students, memberships, repeats = _without_repeats(found, named)
    if not students:
        raise ColumnsUnclear(_nobody_found(left_out), shown.describe(), chosen)
    left_out = sorted(left_out + repeats, key=lambda entry: entry.row)
    return Roster(
        tuple(students), tuple(left_out), chosen, shown.describe(), sections, tuple(memberships)
    )


def _has_only_headings(table: Table) -> bool:
    """Or nothing under those for names but a gradebook's own rows, such as "Points Possible"."""
    columns = [i for i, cell in enumerate(table.headings) if read_heading(cell)[0] in NAME_ROLES]
    if not columns or not table.body:
        return not table.body
    if not _has_names(table.columns):
        return not any(row.cell(column) for row in table.body for column in columns)
    return all(
        isinstance(entry, LeftOut) and entry.reason in (Reason.HEADING, Reason.NO_NAME)
        for _row, entry in read_rows(table, table.columns)
    )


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
            "Choose the columns, or head them “First name” and “Last name”. "
            "If a line has several children, give each a line of their own."
        )
    raise ColumnsUnclear(message, headers, table.columns)


def _only(section: str, named: _Named) -> _Named:
    """As if the list had no other section."""
    key = section_key(section)
    spelled = next((name for name in chain(*named.values()) if section_key(name) == key), None)
    only: _Named = {
        cell: (spelled or section,)
        if (spelled in names if spelled else may_name(cell, section))
        else ()
        for cell, names in named.items()
    }
    if not any(only.values()):
        raise RosterError(_("This list has no section called “%(name)s”.") % {"name": section})
    return only


def _without_repeats(
    found: _Found, named: _Named
) -> tuple[list[RosterStudent], list[tuple[Section, ...]], list[LeftOut]]:
    """Two children may share a name, so only a shared identifier makes a row a repeat."""
    students: list[RosterStudent] = []
    memberships: list[tuple[Section, ...]] = []
    repeats = []
    seen: dict[tuple[str, str], int] = {}
    by_teacher = not any(named.values())
    for row, student, teacher in found:
        names = named[student.section]
        sections = _with_teachers((teacher,) if by_teacher and teacher else names, teacher)
        identifier = student.canvas_id or student.sis_id or student.login or student.email
        key = (student.name.casefold(), identifier.casefold())
        if identifier and key in seen:
            memberships[seen[key]] = tuple(dict.fromkeys(memberships[seen[key]] + sections))
            repeats.append(leave_out(row, student.name, Reason.REPEATED))
        else:
            seen[key] = len(students)
            written = names[0] if len(names) == 1 else student.section.strip("; ")
            students.append(replace(student, section=written[:MAX_NAME_LENGTH]))
            memberships.append(sections)
    return students, memberships, repeats


def _with_teachers(names: tuple[str, ...], cell: str) -> tuple[Section, ...]:
    """Beside "A;B", "Pat;Sam" gives each section its own teacher, and "Pat" has both."""
    teachers = [each.strip()[:_MAX_TEACHER_LENGTH] for each in cell.removesuffix(";").split(";")]
    if len(teachers) != len(names):
        teachers = teachers[:1] * len(names)
    return tuple(map(Section, names, teachers))


def _nobody_found(left_out: list[LeftOut]) -> str:
    last = left_out[-1]
    return _("No students were found. Row %(row)s, for one, was left out: %(reason)s.") % {
        "row": last.row,
        "reason": last.reason.label,
    }
