"""Finding the students in a sheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from django.utils.translation import gettext as _
from msgspec.structs import replace

from .columns import Table
from .headings import NAME_ROLES, read_heading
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
from .rows import Entry, leave_out, read_rows
from .sections import may_name, read_sections, section_key
from .sheet import MAX_ROWS, RosterError, Row, Sheet, too_many_rows

_Named = dict[str, tuple[str, ...]]  # the sections that each cell names

_MAX_TEACHER_LENGTH = 200
_PLURAL = re.compile(".*[^s]s|gruppen|klassen")


def find_students(
    sheet: Sheet,
    columns: Mapping[Role, int] | None = None,
    section: str | None = None,
    gone: Collection[str] = (),
) -> Roster:
    """Read every section, or the one named. Any `columns` given replace the guess entirely.

    `gone` has those of the list's unknown statuses that the teacher says mean a child has gone.
    """
    tables = _read_tables(sheet, guessed=not columns)
    lists = _class_lists(tables)
    shown = next((table for table in lists if table.title == section), lists[0])
    chosen = {Role(role): index for role, index in columns.items()} if columns else shown.columns
    _check_columns(shown, chosen, guessed=not columns)

    left_out = [
        leave_out((table.titles or table.body)[0], table.title, Reason.OTHER_WORKSHEET)
        for table in tables
        if table not in lists
    ]
    entries: list[Entry] = []
    for table in lists:
        for entry in read_rows(
            table, chosen if table.headings == shown.headings else table.columns
        ):
            if isinstance(entry, LeftOut):
                left_out.append(entry)
            elif len(lists) > 1 and not entry.student.section:
                student = replace(entry.student, section=table.title[:MAX_NAME_LENGTH])
                entries.append(replace(entry, student=student))
            else:
                entries.append(entry)

    leavers = [entry for entry in entries if entry.gone or entry.unknown_status in gone]
    left_out += _leave_out(leavers, Reason.NOT_ENROLLED)
    current = [entry for entry in entries if not entry.gone and entry.unknown_status not in gone]
    departed = tuple(_without_current_row(leavers, current))

    # Sections and questions come from these rows, so that they do not change with the answers.
    listed = [entry for entry in entries if not entry.gone]
    heading = fold(Row(0, shown.headings).cell(chosen.get(Role.SECTION)))
    named = read_sections(
        (entry.student.section for entry in listed), lists=bool(_PLURAL.fullmatch(heading))
    )
    sections = tuple(dict.fromkeys(chain.from_iterable(named.values())))
    if section:
        unplaced = [entry for entry in current if not named[entry.student.section]]
        left_out += _leave_out(unplaced, Reason.NO_SECTION)
        named = _only(section, named)
        listed = [entry for entry in listed if named[entry.student.section]]
        current = [entry for entry in current if named[entry.student.section]]

    students, memberships, repeats = _without_repeats(current, named)
    if not students:
        raise ColumnsUnclear(_nobody_found(left_out), shown.describe(), chosen)
    left_out += _leave_out(repeats, Reason.REPEATED)
    return Roster(
        students=tuple(students),
        left_out=tuple(sorted(left_out, key=lambda entry: entry.row)),
        columns=chosen,
        headers=shown.describe(),
        sections=sections,
        memberships=tuple(memberships),
        gone=departed,
        unknown_statuses=dict(Counter(filter(None, (entry.unknown_status for entry in listed)))),
    )


def _read_tables(sheet: Sheet, *, guessed: bool) -> list[Table]:
    """The pages that have rows under their headings."""
    tables = [Table(page) for page in sheet.pages if page.rows]
    if not tables:
        raise RosterError(_("There are no names in this list."))
    tables = [table for table in tables if table.body]
    if not tables or (guessed and all(map(_has_only_headings, tables))):
        raise RosterError(
            _("This list has headings but no names under them. Export it again with its students.")
        )
    if sum(len(table.body) for table in tables) > MAX_ROWS:
        raise too_many_rows()
    return tables


def _has_only_headings(table: Table) -> bool:
    """Whether its name columns are empty but for a gradebook's rows, like "Points Possible"."""
    columns = [i for i, cell in enumerate(table.headings) if read_heading(cell)[0] in NAME_ROLES]
    if not columns:
        return False
    if not _has_names(table.columns):
        return not any(row.cell(column) for row in table.body for column in columns)
    return all(
        isinstance(entry, LeftOut) and entry.reason in (Reason.HEADING, Reason.NO_NAME)
        for entry in read_rows(table, table.columns)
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


def _leave_out(entries: list[Entry], reason: Reason) -> list[LeftOut]:
    return [leave_out(entry.row, entry.student.name, reason) for entry in entries]


def _identifier(student: RosterStudent) -> str:
    return (student.canvas_id or student.sis_id or student.login or student.email).casefold()


def _without_current_row(leavers: list[Entry], current: list[Entry]) -> Iterator[RosterStudent]:
    """Each leaver once. A child who only changed sections has a current row too, and is none."""
    identifiers = {_identifier(entry.student) for entry in current} - {""}
    namesakes = defaultdict(set)
    for entry in current:
        namesakes[fold(entry.student.name)].add(_identifier(entry.student))
    once = {(fold(entry.student.name), _identifier(entry.student)): entry for entry in leavers}
    for (name, identifier), entry in once.items():
        # A namesake is another child only if both rows have an identifier.
        same_name = name in namesakes and (not identifier or "" in namesakes[name])
        if identifier not in identifiers and not same_name:
            yield entry.student


def _without_repeats(
    entries: list[Entry], named: _Named
) -> tuple[list[RosterStudent], list[tuple[Section, ...]], list[Entry]]:
    """Two children may share a name, so only a shared identifier makes a row a repeat."""
    students: list[RosterStudent] = []
    memberships: list[tuple[Section, ...]] = []
    repeats = []
    seen: dict[tuple[str, str], int] = {}
    by_teacher = not any(named.values())
    for entry in entries:
        student, teacher = entry.student, entry.teacher
        names = named[student.section]
        sections = _with_teachers((teacher,) if by_teacher and teacher else names, teacher)
        key = (student.name.casefold(), _identifier(student))
        if _identifier(student) and key in seen:
            memberships[seen[key]] = tuple(dict.fromkeys(memberships[seen[key]] + sections))
            repeats.append(entry)
        else:
            seen[key] = len(students)
            written = names[0] if len(names) == 1 else student.section.strip("; ")
            students.append(replace(student, section=written[:MAX_NAME_LENGTH]))
            memberships.append(sections)
    return students, memberships, repeats


def _with_teachers(names: tuple[str, ...], cell: str) -> tuple[Section, ...]:
    """Beside "A;B", "Pat;Sam" gives each section its own teacher, and "Pat" has both."""
    teachers = [name.strip()[:_MAX_TEACHER_LENGTH] for name in cell.removesuffix(";").split(";")]
    if len(teachers) != len(names):
        teachers = teachers[:1] * len(names)
    return tuple(map(Section, names, teachers))


def _nobody_found(left_out: list[LeftOut]) -> str:
    last = left_out[-1]
    return _("No students were found. Row %(row)s, for one, was left out: %(reason)s.") % {
        "row": last.row,
        "reason": last.reason.label,
    }
