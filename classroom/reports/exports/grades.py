"""The gradebook as rows: for a spreadsheet, for Canvas and for Moodle."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from classroom.assignments.models import Assignment
from classroom.assignments.standings import Status
from classroom.common.figures import rounded
from classroom.common.spreadsheets import Value, looks_like_a_formula
from classroom.people.models import Class, Student

from ..gradebook import Cell, Gradebook, Row, brought_to, title_in

# Canvas ignores a column whose heading has one of these in it.
_CANVAS_RESERVED = re.compile(
    r"(current|final|override) +(score|points|grade|status)", re.IGNORECASE
)
# And it takes a number in parentheses for the id of one of its own assignments.
_CANVAS_ID = re.compile(r"\((\d+)\)")
_MOODLE_IDENTIFIERS = {"email": "Email address", "login": "Username", "sis_id": "ID number"}
_PRACTICE = "practice"  # the key of its column


@dataclass
class Sheet:
    headings: list[list[Value]]
    children: list[list[Value]] = field(default_factory=list)
    left_out: list[tuple[Student, str]] = field(default_factory=list)  # with the reason
    # In a file for a platform, the titles of the last columns, which hold the grades. By key.
    columns: dict[str, str] = field(default_factory=dict)

    @property
    def rows(self) -> list[list[Value]]:
        return self.headings + self.children

    def parts(self) -> list["Sheet"]:
        """Every grade, in files with no blank cell: a platform takes a blank for "erase"."""
        together = defaultdict(list)
        for key in self.columns:
            graded = tuple(self._cut(row, [key])[-1] is not None for row in self.children)
            if any(graded):
                together[graded].append(key)
        return [self.part(keys) for keys in together.values()]

    def part(self, keys: Collection[str]) -> "Sheet":
        """These columns, for the children who have a grade in them all."""
        children = (self._cut(row, keys) for row in self.children)
        return Sheet(
            [self._cut(row, keys) for row in self.headings],
            [row for row in children if None not in row],
            self.left_out,
            {key: title for key, title in self.columns.items() if key in keys},
        )

    def _cut(self, row: list[Value], keys: Collection[str]) -> list[Value]:
        """The row with only these of its grades."""
        start = len(row) - len(self.columns)
        grades = zip(self.columns, row[start:], strict=True)
        return row[:start] + [grade for key, grade in grades if key in keys]


def for_spreadsheet(school_class: Class, book: Gradebook, missing_as_zero: bool) -> Sheet:
    """The scores side by side, then for each a column that says how the work stands."""
    titles = _titles(school_class, book)
    states = [
        _state_heading(school_class, column.assignment, title)
        for column, title in zip(book.columns, titles, strict=False)
    ]
    if book.has_practice:
        states += [_("Daily practice: days done"), _("Daily practice: goal in days")]
    sheet = Sheet([[_("Student"), _("School ID"), *titles, *states]])
    for row in book.rows:
        grades = _grades(book, row, missing_as_zero)
        words: list[Value] = [_state(school_class, cell) for cell in row.cells]
        if book.has_practice:
            words += [row.practice.done, row.practice.goal] if row.practice else [None, None]
        sheet.children.append([str(row.student), row.student.sis_id, *grades, *words])
    return sheet


def for_canvas(school_class: Class, book: Gradebook, missing_as_zero: bool) -> Sheet:
    """Canvas matches on the three identifiers in turn, and then on the exact name."""
    titles = _titles(school_class, book, _canvas_title)
    sheet = Sheet(
        [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles],
            ["    Points Possible", "", "", "", "", *[100] * len(titles)],
        ],
        columns=_by_key(book, titles),
    )
    rows = _enrolled(school_class, book, sheet)
    names = Counter(row.student.name.casefold() for row in rows)
    for row in rows:
        child = row.student
        identifiers = [child.canvas_id, child.sis_id, child.login]
        if not any(identifiers) and names[child.name.casefold()] > 1:
            sheet.left_out.append((child, _("No ID, and a classmate of the same name")))
            continue
        name = ", ".join(filter(None, [child.family_name, child.given_name]))
        grades = _grades(book, row, missing_as_zero, excused="EX")
        sheet.children.append([name, *identifiers, child.section, *grades])
    return sheet


def for_moodle(school_class: Class, book: Gradebook, missing_as_zero: bool) -> Sheet:
    """One blank or unknown identifier makes Moodle refuse the whole file."""
    titles = _titles(school_class, book)
    sheet = Sheet([], columns=_by_key(book, titles))
    rows = _enrolled(school_class, book, sheet)
    students = [row.student for row in rows]
    key = max(_MOODLE_IDENTIFIERS, key=lambda key: sum(bool(getattr(s, key)) for s in students))
    words = {"identifier": Student._meta.get_field(key).verbose_name}  # type: ignore[union-attr]
    times_used = Counter(getattr(student, key).casefold() for student in students)
    sheet.headings.append([_MOODLE_IDENTIFIERS[key], *titles])
    for row in rows:
        identifier = getattr(row.student, key)
        if not identifier:
            reason = _("No %(identifier)s")
        elif times_used[identifier.casefold()] > 1:
            reason = _("The same %(identifier)s as a classmate")
        elif looks_like_a_formula(identifier):
            reason = _("A %(identifier)s that a spreadsheet would run as a formula")
        else:
            sheet.children.append([identifier, *_grades(book, row, missing_as_zero)])
            continue
        sheet.left_out.append((row.student, reason % words))
    return sheet


def _enrolled(school_class: Class, book: Gradebook, sheet: Sheet) -> list[Row]:
    """Adds those who left in mid-year to `left_out`: they are in their new class's file."""
    if school_class.archived_at:
        return book.rows
    reason = _("Moved to another class")
    sheet.left_out += [(row.student, reason) for row in book.rows if row.has_moved]
    return [row for row in book.rows if not row.has_moved]


def _grades(book: Gradebook, row: Row, missing_as_zero: bool, excused: Value = None) -> list[Value]:
    grades = [
        excused
        if cell.standing.status == Status.EXCUSED
        else rounded(cell.standing.grade(missing_as_zero))
        for cell in row.cells
    ]
    if book.has_practice:
        grades.append(rounded(row.practice.percent) if row.practice else None)
    return grades


def _titles(school_class: Class, book: Gradebook, tidy: Callable[[str], str] = str) -> list[str]:
    """Repeats are numbered over all the class's work, so that every file agrees on them."""
    if not (book.columns or book.has_practice):
        return []
    titles: dict[int, str] = {}
    taken = set()
    for assignment in (*school_class.assignments.order_by("pk"), *brought_to(school_class)):
        title = tidy(title_in(school_class, assignment))
        heading, number = title, 1
        while heading.casefold() in taken:
            number += 1
            heading = f"{title} #{number}"
        taken.add(heading.casefold())
        titles[assignment.pk] = heading
    headings = [
        titles.get(column.assignment.pk, column.assignment.title) for column in book.columns
    ]
    if book.has_practice:
        # An assignment of that title keeps the heading that it has always had.
        heading = _("Daily practice")
        headings.append(_("Daily practice (days)") if heading.casefold() in taken else heading)
    return headings


def _by_key(book: Gradebook, titles: list[str]) -> dict[str, str]:
    keys = [str(column.assignment.pk) for column in book.columns]
    return dict(zip([*keys, _PRACTICE], titles, strict=False))


def _canvas_title(title: str) -> str:
    return _CANVAS_ID.sub(r"[\1]", _CANVAS_RESERVED.sub(r"\1-\2", title))


def _state_heading(school_class: Class, assignment: Assignment, title: str) -> str:
    if not assignment.due_at:
        return _("%(title)s: status") % {"title": title}
    due = f"{assignment.due_at.astimezone(school_class.zone):%Y-%m-%d %H:%M}"
    return _("%(title)s: status (due %(due)s)") % {"title": title, "due": due}


def _state(school_class: Class, cell: Cell) -> str:
    state, due_at = cell.state or str(Status.DONE.label), cell.standing.due_at
    if due_at is None or due_at == cell.assignment.due_at:
        return state
    due = f"{due_at.astimezone(school_class.zone):%Y-%m-%d %H:%M}"
    return _("%(state)s (due %(due)s)") % {"state": state, "due": due}
