"""The kinds of file, by the key that forms and admin actions use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext

from classroom.assignments.models import Assignment
from classroom.assignments.standings import graded_in
from classroom.people.models import Class
from classroom.spreadsheets import XLSX_ROWS, Rows, csv_file, xlsx_file
from games.tables.models import Seat

from ..gradebook import Gradebook, gradebook
from . import grades
from .answers import answer_rows, answers_at

_Writer = Callable[[str, Rows], HttpResponse]


class NotExported(Exception):
    """Says why, in words for the teacher."""


@dataclass(frozen=True)
class _GradeFormat:
    name: str
    sheet: Callable[[Class, Gradebook, bool], grades.Sheet]
    write: _Writer


GRADE_FORMATS = {
    "gradebook-xlsx": _GradeFormat("gradebook", grades.for_spreadsheet, xlsx_file),
    "gradebook-csv": _GradeFormat("gradebook", grades.for_spreadsheet, csv_file),
    "canvas": _GradeFormat("Canvas", grades.for_canvas, csv_file),
    "moodle": _GradeFormat("Moodle", grades.for_moodle, csv_file),
}
ANSWER_FORMATS: dict[str, _Writer] = {"answers-xlsx": xlsx_file, "answers-csv": csv_file}


def grade_sheet(
    key: str,
    school_class: Class,
    assignments: Sequence[Assignment],
    missing_as_zero: bool = False,
    *,
    with_practice: bool = False,
) -> grades.Sheet:
    book = gradebook(assignments, graded_in(school_class), school_class)
    if with_practice:
        book = book.with_practice(school_class)
    return GRADE_FORMATS[key].sheet(school_class, book, missing_as_zero)


def grade_file(key: str, school_class: Class, sheet: grades.Sheet) -> HttpResponse:
    kind, today = GRADE_FORMATS[key], timezone.localdate(timezone=school_class.zone)
    return kind.write(f"{school_class.name} {kind.name} {today}", sheet.rows)


def answer_file(key: str, title: str, seats: QuerySet[Seat]) -> HttpResponse:
    write = ANSWER_FORMATS[key]
    if write is xlsx_file and answers_at(seats).count() >= XLSX_ROWS:
        raise NotExported(
            gettext("That is more answers than Excel can hold. Choose fewer, or CSV.")
        )
    return write(f"{title} answers {timezone.localdate()}", answer_rows(seats))
