"""Reading one row: a student, or the reason why it is not one."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from .columns import Table
from .headings import (
    NAME_ROLES,
    STUDENT,
    Clue,
    find_teacher_column,
    is_run_of_headings,
    read_heading,
)
from .names import find_email, fold, has_name, is_note, split_name, without_extras
from .roster import MAX_NAME_LENGTH, LeftOut, Reason, Role, RosterStudent
from .sheet import Row
from .statuses import has_gone, unknown_status

_TEST_STUDENT = re.compile(
    f"test(student|schuler|teilnehmer)|({STUDENT})(de)?(prueba|teste?)|.*previewuser|demostudent"
)
_ADULT = re.compile(
    "teacher|guardian|parent|relative|aide|admin|staff|proctor|observer|designer|instructor|manager"
    "|^ta$|assistant|profes|docente|maestr|tutor|padre|madre|enseignant|lehr|eltern|trainer|respons"
)
# A spreadsheet that shows 1.23E+11 has already lost the digits.
_NO_IDENTIFIER = re.compile(r"-*|#?n/?a|null|none|\d[.,]\d+e\+\d+", re.I)


class Entry(Struct, frozen=True):
    """A row that names a student, who may have gone."""

    row: Row
    student: RosterStudent
    teacher: str
    gone: bool
    unknown_status: str


def read_rows(table: Table, columns: Mapping[Role, int]) -> Iterator[Entry | LeftOut]:
    for row in table.titles:
        yield leave_out(row, next(filter(None, row.cells)), Reason.HEADING)
    teacher_column = find_teacher_column(table.headings)
    role_columns = [
        column
        for column in table.clues.get(Clue.PERSON_ROLE, [])
        if any(re.search(STUDENT, fold(row.cell(column))) for row in table.body)
        and fold(table.headings[column]) != "type"
    ]
    begun = False
    for row in table.body:
        student = _read_student(row, columns, table.canvas_column)
        written = " ".join(row.cell(columns.get(role)) for role in NAME_ROLES).strip()
        if not begun and student.name and _is_gradebook_label(row, table, columns):
            reason: Reason | None = Reason.HEADING
        else:
            reason = _judge_name(student, row, columns) or _judge_role(row, table, role_columns)
        if reason:
            label = written if reason in (Reason.HEADING, Reason.NO_NAME) else student.name
            yield leave_out(row, label, reason)
        else:
            begun = True
            teacher = row.cell(teacher_column)
            yield Entry(row, student, teacher, has_gone(row, table), unknown_status(row, table))


def leave_out(row: Row, label: str, reason: Reason) -> LeftOut:
    return LeftOut(row.number, label if len(label) <= 40 else label[:39] + "…", reason)


def _read_student(row: Row, columns: Mapping[Role, int], canvas: int | None) -> RosterStudent:
    cells = {role: row.cell(columns.get(role)) for role in Role}

    def name_in(role: Role) -> str:
        return without_extras(cells[role]) if has_name(cells[role]) else ""

    if Role.NAME in columns:
        given, family = split_name(name_in(Role.NAME))
    elif Role.REVERSED_NAME in columns:
        given, family = split_name(name_in(Role.REVERSED_NAME), family_first=True)
    else:
        given = name_in(Role.GIVEN_NAME)
        family = f"{name_in(Role.FAMILY_NAME)} {name_in(Role.SECOND_FAMILY_NAME)}".strip()
        if given and not family and cells[Role.FAMILY_NAME].isdigit():
            family = cells[Role.FAMILY_NAME]  # a numbered pseudonym
    whole_name = cells[Role.NAME] or cells[Role.REVERSED_NAME]
    canvas_id = _identifier(row.cell(canvas))
    return RosterStudent(
        given_name=given or family,
        family_name=family if given else "",
        canvas_id=canvas_id if canvas_id.isdecimal() else "",
        sis_id=_identifier(cells[Role.SIS_ID]),
        login=_identifier(cells[Role.LOGIN]),
        email=_identifier(find_email(cells[Role.EMAIL]) or find_email(whole_name)),
        section=cells[Role.SECTION],
    )


def _identifier(cell: str) -> str:
    """Better none than a wrong one, which could send a grade to another child."""
    cell = cell.removeprefix("#")  # Brightspace's way of keeping it text
    if len(cell) > MAX_NAME_LENGTH or _NO_IDENTIFIER.fullmatch(cell):
        return ""
    return re.sub(r"^(\d+)[.,]00?$", r"\1", cell.removeprefix("'"))


def _is_gradebook_label(row: Row, table: Table, columns: Mapping[Role, int]) -> bool:
    """Know the rows that Canvas and Google Classroom put first by shape, in any language."""
    if table.canvas_column is not None:
        return not any(
            row.cell(i)
            for i in (table.canvas_column, *columns.values())
            if i not in _name_columns(columns)
        )
    google = (Role.FAMILY_NAME, Role.GIVEN_NAME, Role.EMAIL)
    return all(role in columns for role in google) and (
        sum(bool(row.cell(columns[role])) for role in google) == 1
        and any(any(map(str.isdigit, cell)) for cell in row.cells[3:])
        and not any(row.cell(columns.get(role)) for role in (Role.SIS_ID, Role.LOGIN))
    )


def _name_columns(columns: Mapping[Role, int]) -> list[int]:
    return [columns[role] for role in NAME_ROLES if role in columns]


def _judge_name(student: RosterStudent, row: Row, columns: Mapping[Role, int]) -> Reason | None:
    if not student.name:
        return Reason.NO_NAME
    if len(student.name) > MAX_NAME_LENGTH:
        return Reason.NAME_TOO_LONG
    if _TEST_STUDENT.fullmatch(fold(student.name)):
        return Reason.TEST_STUDENT
    written = [cell for column in _name_columns(columns) if (cell := row.cell(column))]
    if all(read_heading(cell)[0] in NAME_ROLES for cell in written):
        return Reason.HEADING  # the header again, after a page break
    identified = student.canvas_id or student.email or student.login
    # A footer's figure can fall under "ID", but then there is no name in two columns beside it.
    identified = identified or (student.sis_id if len(written) > 1 else "")
    if not identified and (is_note(" ".join(written)) or is_run_of_headings(student.name)):
        return Reason.HEADING
    return None


def _judge_role(row: Row, table: Table, role_columns: list[int]) -> Reason | None:
    """In `role_columns` students are called so, which makes any other role someone else's."""

    def said(clue: Clue) -> list[str]:
        return [fold(row.cell(column)) for column in table.clues.get(clue, [])]

    roles = [fold(row.cell(column)) for column in role_columns]
    if any(map(_ADULT.search, said(Clue.PERSON_ROLE))) or any(
        map(_ADULT.fullmatch, said(Clue.STATUS))
    ):
        return Reason.NOT_A_STUDENT
    if any(role and not re.search(STUDENT, role) for role in roles):
        return Reason.NOT_A_STUDENT
    return None
