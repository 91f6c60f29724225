"""Reading one row: a child and whether they are still enrolled, or why it is no child."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from .document import Row
from .headings import (
    NAME_FIELDS,
    STUDENT,
    Clue,
    find_teacher_column,
    is_run_of_headings,
    read_heading,
)
from .layout import Layout
from .names import bare, could_be_name, find_email, is_note, split_name, without_extras, words
from .roster import MAX_NAME_LENGTH, Field, LeftOut, ListedChild, Reason

_TEST_STUDENT = re.compile(
    f"test(student|schuler|teilnehmer)|({STUDENT})(de)?(prueba|teste?)|.*previewuser|demostudent"
)
_ADULT = re.compile(
    "teacher|guardian|parent|relative|aide|admin|staff|proctor|observer|designer|instructor|manager"
    "|^ta$|assistant|profes|docente|maestr|tutor|padre|madre|enseignant|lehr|eltern|trainer|respons"
)
# A spreadsheet that shows 1.23E+11 has already lost the digits.
_NO_IDENTIFIER = re.compile(r"-*|#?n/?a|null|none|\d[.,]\d+e\+\d+", re.I)

# These three are for a status in lowercase words, without accents or punctuation.
_ENROLLED = (
    "(currently |re ?)?(active|current|enroll?ed|attending|registered|on roll"
    "|activ[oa]|ativ[oa]|actif|aktiv|matriculad[oa]|inscrit[eoa]?)"
)
_HERE = re.compile(
    f"(({STUDENT}) )?{_ENROLLED}|(active |new )?({STUDENT})|new|returning|transfer(red)? ?in|yes"
)
_GONE = re.compile(
    r"(?<!not )\b("
    f"((not?|non|no ?longer|nicht|nao|previously|formerly|un) ?|in|dis){_ENROLLED}"
    "|withdr|dropped|drop ?out|transferred(?! in| from)|transfer ?out|exited|^left|leaver|off roll"
    "|moved( away| out|$)|no ?show|graduated|^graduate$|alumn(i|us)|former|exclu[ds]|expel"
    "|suspend|deceased|died|(tobe)?deleted|removed|archived|disabled|terminated"
    "|baja|retirad|trasladad|egresad|graduad|expulsad|fallecid"
    "|radie|sortie?$|decede"
    "|abgemeldet|ausgetreten|abgegangen|verstorben"
    "|transferid|desistente|evadid|falecid)"
)
_NO = {"false", "no", "n", "0", "non", "nein", "nao", "falso", "faux", "falsch"}


class Entry(Struct):
    """A row that names a child."""

    row: Row
    child: ListedChild
    teacher: str
    gone: bool
    unknown_status: str  # as written, if it is not known to mean either enrolled or gone


def read_rows(layout: Layout, columns: Mapping[Field, int]) -> Iterator[Entry | LeftOut]:
    for row in layout.titles:
        yield leave_out(row, next(filter(None, row.cells)), Reason.HEADING)
    teacher_column = find_teacher_column(layout.headings)
    role_columns = [
        column
        for column in layout.by_meaning[Clue.PERSON_ROLE]
        if any(re.search(STUDENT, bare(row.cell(column))) for row in layout.body)
        and bare(layout.headings[column]) != "type"
    ]
    found_child = False
    for row in layout.body:
        child = _read_child(row, columns, layout.canvas_column)
        if not found_child and child.name and _is_gradebook_label(row, layout, columns):
            reason: Reason | None = Reason.HEADING
        else:
            reason = _judge_name(child, row, columns) or _judge_role(row, layout, role_columns)
        if reason in (Reason.HEADING, Reason.NO_NAME):
            written = " ".join(row.cell(columns.get(field)) for field in NAME_FIELDS)
            yield leave_out(row, written.strip(), reason)
        elif reason:
            yield leave_out(row, child.name, reason)
        else:
            found_child = True
            yield Entry(row, child, row.cell(teacher_column), *_read_status(row, layout))


def leave_out(row: Row, label: str, reason: Reason) -> LeftOut:
    return LeftOut(row.number, label if len(label) <= 40 else label[:39] + "…", reason)


def _read_child(row: Row, columns: Mapping[Field, int], canvas: int | None) -> ListedChild:
    cells = {field: row.cell(columns.get(field)) for field in Field}

    def name_in(field: Field) -> str:
        return without_extras(cells[field]) if could_be_name(cells[field]) else ""

    if Field.NAME in columns:
        given, family = split_name(name_in(Field.NAME))
    elif Field.REVERSED_NAME in columns:
        given, family = split_name(name_in(Field.REVERSED_NAME), family_first=True)
    else:
        given = name_in(Field.GIVEN_NAME)
        family = f"{name_in(Field.FAMILY_NAME)} {name_in(Field.SECOND_FAMILY_NAME)}".strip()
        if given and not family and cells[Field.FAMILY_NAME].isdigit():
            family = cells[Field.FAMILY_NAME]  # a numbered pseudonym
    whole_name = cells[Field.NAME] or cells[Field.REVERSED_NAME]
    canvas_id = _identifier(row.cell(canvas))
    return ListedChild(
        given_name=given or family,
        family_name=family if given else "",
        canvas_id=canvas_id if canvas_id.isdecimal() else "",
        sis_id=_identifier(cells[Field.SIS_ID]),
        login=_identifier(cells[Field.LOGIN]),
        email=_identifier(find_email(cells[Field.EMAIL]) or find_email(whole_name)),
        section=cells[Field.SECTION],
    )


def _identifier(cell: str) -> str:
    """Better none than a wrong one, which could send a grade to another child."""
    cell = cell.removeprefix("#")  # Brightspace's way of keeping it text
    if len(cell) > MAX_NAME_LENGTH or _NO_IDENTIFIER.fullmatch(cell):
        return ""
    return re.sub(r"^(\d+)[.,]00?$", r"\1", cell.removeprefix("'"))


def _is_gradebook_label(row: Row, layout: Layout, columns: Mapping[Field, int]) -> bool:
    """Whether it has the shape of a row such as "Points Possible", whatever its language."""
    if layout.canvas_column is not None:
        identifiers = {layout.canvas_column, *columns.values()} - set(_name_columns(columns))
        return not any(map(row.cell, identifiers))
    google = (Field.FAMILY_NAME, Field.GIVEN_NAME, Field.EMAIL)
    return all(field in columns for field in google) and (
        sum(bool(row.cell(columns[field])) for field in google) == 1
        and any(any(map(str.isdigit, cell)) for cell in row.cells[3:])
        and not any(row.cell(columns.get(field)) for field in (Field.SIS_ID, Field.LOGIN))
    )


def _name_columns(columns: Mapping[Field, int]) -> list[int]:
    return [columns[field] for field in NAME_FIELDS if field in columns]


def _judge_name(child: ListedChild, row: Row, columns: Mapping[Field, int]) -> Reason | None:
    if not child.name:
        return Reason.NO_NAME
    if len(child.name) > MAX_NAME_LENGTH:
        return Reason.NAME_TOO_LONG
    if _TEST_STUDENT.fullmatch(bare(child.name)):
        return Reason.TEST_STUDENT
    written = [cell for column in _name_columns(columns) if (cell := row.cell(column))]
    if all(read_heading(cell)[0] in NAME_FIELDS for cell in written):
        return Reason.HEADING  # the header again, after a page break
    identified = child.canvas_id or child.email or child.login
    # A footer's figure can fall under "ID", but then there is no name in two columns beside it.
    identified = identified or (child.sis_id if len(written) > 1 else "")
    if not identified and (is_note(" ".join(written)) or is_run_of_headings(child.name)):
        return Reason.HEADING
    return None


def _judge_role(row: Row, layout: Layout, role_columns: list[int]) -> Reason | None:
    """`role_columns` call some row a student, so there any other role is not a student's."""
    roles = [bare(row.cell(column)) for column in role_columns]
    is_someone_else = (
        any(map(_ADULT.search, _bare_cells(row, layout, Clue.PERSON_ROLE)))
        or any(map(_ADULT.fullmatch, _bare_cells(row, layout, Clue.STATUS)))
        or any(role and not re.search(STUDENT, role) for role in roles)
    )
    return Reason.NOT_A_STUDENT if is_someone_else else None


def _read_status(row: Row, layout: Layout) -> tuple[bool, str]:
    """Whether the child has gone, and the row's first status whose meaning is unknown."""
    gone, unknown = not _NO.isdisjoint(_bare_cells(row, layout, Clue.ENABLED)), ""
    for column in layout.by_meaning[Clue.STATUS]:
        heading, status = bare(layout.headings[column]), row.cell(column)
        plain = " ".join(words(status))
        if not plain or _HERE.fullmatch(plain):
            continue
        # PowerSchool's Enroll_Status is 0 for active, and above that for the ways of leaving.
        if heading.endswith("enrollstatus") and status[0].isdigit():
            gone |= status[0] != "0"
        elif _GONE.search(plain):
            gone = True
        # "State" is more often part of an address, and nobody should be asked what "TX" means.
        elif heading != "state":
            unknown = unknown or status
    return gone, unknown


def _bare_cells(row: Row, layout: Layout, clue: Clue) -> list[str]:
    return [bare(row.cell(column)) for column in layout.by_meaning[clue]]
