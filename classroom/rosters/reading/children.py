"""Finding the children in a document."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from django.utils.translation import gettext as _
from msgspec.structs import replace

from .document import MAX_ROWS, Document, RosterError, Row, too_many_rows
from .headings import NAME_FIELDS, read_heading
from .layout import Layout
from .names import bare
from .roster import (
    MAX_NAME_LENGTH,
    ColumnsUnclear,
    Field,
    LeftOut,
    ListedChild,
    Reason,
    Roster,
    Section,
)
from .rows import Entry, leave_out, read_rows
from .sections import SectionsByCell, only_section, read_sections

_MAX_TEACHER_LENGTH = 200
_PLURAL = re.compile(".*[^s]s|gruppen|klassen")


def find_children(
    document: Document,
    columns: dict[Field, int] | None = None,
    section: str | None = None,
    gone_statuses: Collection[str] = (),
) -> Roster:
    """Read every section, or the one named. Any `columns` given replace the guess entirely.

    `gone_statuses` are those unknown statuses that the teacher says mean a child has gone.
    """
    layouts = _layouts(document, guessed=not columns)
    class_lists = _class_lists(layouts)
    shown = next((layout for layout in class_lists if layout.title == section), class_lists[0])
    chosen = columns or shown.columns
    _check_columns(shown, chosen, guessed=not columns)

    left_out = [
        leave_out((layout.titles or layout.body)[0], layout.title, Reason.OTHER_WORKSHEET)
        for layout in layouts
        if layout not in class_lists
    ]
    entries: list[Entry] = []
    for layout in class_lists:
        its_columns = chosen if layout.headings == shown.headings else layout.columns
        for entry in read_rows(layout, its_columns):
            if isinstance(entry, LeftOut):
                left_out.append(entry)
                continue
            if len(class_lists) > 1 and not entry.child.section:
                entry.child = replace(entry.child, section=layout.title[:MAX_NAME_LENGTH])
            entries.append(entry)

    # The page's sections and questions come from these, so that answering does not change them.
    not_known_gone = [entry for entry in entries if not entry.gone]
    current = [entry for entry in not_known_gone if entry.unknown_status not in gone_statuses]
    gone = [entry for entry in entries if entry.gone or entry.unknown_status in gone_statuses]
    left_out += _leave_all_out(gone, Reason.NOT_ENROLLED)
    gone_children = list(_without_current_row(gone, current))

    heading = bare(Row(0, shown.headings).cell(chosen.get(Field.SECTION)))
    cells = (entry.child.section for entry in not_known_gone)
    sections_in = read_sections(cells, are_lists=bool(_PLURAL.fullmatch(heading)))
    all_sections = tuple(dict.fromkeys(chain(*sections_in.values())))
    if section:
        unplaced = [entry for entry in current if not sections_in[entry.child.section]]
        left_out += _leave_all_out(unplaced, Reason.NO_SECTION)
        sections_in = only_section(section, sections_in)
        not_known_gone = [entry for entry in not_known_gone if sections_in[entry.child.section]]
        current = [entry for entry in current if sections_in[entry.child.section]]

    children, memberships, repeats = _without_repeats(current, sections_in)
    if not children:
        message = _("No students were found. Row %(row)s, for one, was left out: %(reason)s.")
        example = {"row": left_out[-1].row, "reason": left_out[-1].reason.label}
        raise ColumnsUnclear(message % example, shown.all_columns(), chosen)
    left_out += _leave_all_out(repeats, Reason.REPEATED)
    statuses = Counter(entry.unknown_status for entry in not_known_gone if entry.unknown_status)
    return Roster(
        children=tuple(children),
        memberships=tuple(memberships),
        left_out=tuple(sorted(left_out, key=lambda entry: entry.row)),
        gone=tuple(gone_children),
        columns=chosen,
        all_columns=shown.all_columns(),
        sections=all_sections,
        unknown_statuses=dict(statuses),
    )


def _layouts(document: Document, *, guessed: bool) -> list[Layout]:
    """The worksheets that have rows under their headings."""
    layouts = [Layout(worksheet) for worksheet in document.worksheets if worksheet.rows]
    if not layouts:
        raise RosterError(_("There are no names in this list."))
    layouts = [layout for layout in layouts if layout.body]
    if not layouts or (guessed and all(map(_has_only_headings, layouts))):
        raise RosterError(
            _("This list has headings but no names under them. Export it again with its students.")
        )
    if sum(len(layout.body) for layout in layouts) > MAX_ROWS:
        raise too_many_rows()
    return layouts


def _has_only_headings(layout: Layout) -> bool:
    """Whether its name columns are empty but for a gradebook's rows, like "Points Possible"."""
    columns = [i for i, cell in enumerate(layout.headings) if read_heading(cell)[0] in NAME_FIELDS]
    if not columns:
        return False
    if not _has_names(layout.columns):
        return not any(row.cell(column) for row in layout.body for column in columns)
    return all(
        isinstance(entry, LeftOut) and entry.reason in (Reason.HEADING, Reason.NO_NAME)
        for entry in read_rows(layout, layout.columns)
    )


def _class_lists(layouts: list[Layout]) -> list[Layout]:
    """Where some worksheets have a header over names, the others are notes."""
    with_names = [layout for layout in layouts if _has_names(layout.columns)]
    alike = [layout for layout in layouts if layout.headings == layouts[0].headings]
    return [layout for layout in with_names if layout.headings] or with_names or alike


def _has_names(columns: Mapping[Field, int]) -> bool:
    return any(field in columns for field in (Field.NAME, Field.REVERSED_NAME, Field.GIVEN_NAME))


def _check_columns(layout: Layout, columns: dict[Field, int], *, guessed: bool) -> None:
    all_columns = layout.all_columns()
    if not guessed and not set(columns.values()) <= {column.index for column in all_columns}:
        message = _("One of the chosen columns is not in this list. Choose the columns again.")
    elif _has_names(columns):
        return
    elif not guessed:
        message = _("Choose a column for the whole name or for the first name.")
    elif len(all_columns) == 1:
        message = _("This list has only one column, and it does not seem to hold first names.")
    elif layout.headings:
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
    raise ColumnsUnclear(message, all_columns, layout.columns)


def _leave_all_out(entries: list[Entry], reason: Reason) -> list[LeftOut]:
    return [leave_out(entry.row, entry.child.name, reason) for entry in entries]


def _identifier(child: ListedChild) -> str:
    return (child.canvas_id or child.sis_id or child.login or child.email).casefold()


def _without_current_row(gone: list[Entry], current: list[Entry]) -> Iterator[ListedChild]:
    """Each child who has gone, once. One who only changed sections has a current row too."""
    identifiers = {_identifier(entry.child) for entry in current} - {""}
    namesakes = defaultdict(set)
    for entry in current:
        namesakes[bare(entry.child.name)].add(_identifier(entry.child))
    once = {(bare(entry.child.name), _identifier(entry.child)): entry for entry in gone}
    for (name, identifier), entry in once.items():
        # A namesake is another child only if both rows have an identifier.
        same_name = name in namesakes and (not identifier or "" in namesakes[name])
        if identifier not in identifiers and not same_name:
            yield entry.child


def _without_repeats(
    entries: list[Entry], sections_in: SectionsByCell
) -> tuple[list[ListedChild], list[tuple[Section, ...]], list[Entry]]:
    """Two children may share a name, so only a shared identifier makes a row a repeat."""
    children: list[ListedChild] = []
    memberships: list[tuple[Section, ...]] = []
    repeats = []
    seen: dict[tuple[str, str], int] = {}
    by_teacher = not any(sections_in.values())
    for entry in entries:
        child, teacher = entry.child, entry.teacher
        names = sections_in[child.section]
        sections = _with_teachers((teacher,) if by_teacher and teacher else names, teacher)
        key = (child.name.casefold(), _identifier(child))
        if _identifier(child) and key in seen:
            memberships[seen[key]] = tuple(dict.fromkeys(memberships[seen[key]] + sections))
            repeats.append(entry)
        else:
            seen[key] = len(children)
            written = names[0] if len(names) == 1 else child.section.strip("; ")
            children.append(replace(child, section=written[:MAX_NAME_LENGTH]))
            memberships.append(sections)
    return children, memberships, repeats


def _with_teachers(names: tuple[str, ...], cell: str) -> tuple[Section, ...]:
    """Beside "A;B", "Pat;Sam" gives each section its own teacher, and "Pat" has both."""
    teachers = [name.strip()[:_MAX_TEACHER_LENGTH] for name in cell.removesuffix(";").split(";")]
    if len(teachers) != len(names):
        teachers = teachers[:1] * len(names)
    return tuple(map(Section, names, teachers))
