"""The kinds of file, by the key that forms and admin actions use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext

from classroom.assignments.models import Assignment
from classroom.assignments.standings import graded_in
from classroom.common.spreadsheets import XLSX_ROWS, Rows, csv_file, xlsx_file
from classroom.learning.models import Question
from classroom.people.models import Class
from games.tables.models import Seat
from games.tables.packing import count_answers

from ..gradebook import Gradebook, gradebook
from . import grades
from .answers import answer_rows, question_rows, questions_in
from .standards import standard_rows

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
PLATFORM_FORMATS = ("canvas", "moodle")
ANSWER_FORMATS: dict[str, _Writer] = {"answers-xlsx": xlsx_file, "answers-csv": csv_file}
STANDARDS_FORMATS: dict[str, _Writer] = {"standards-xlsx": xlsx_file, "standards-csv": csv_file}


def grade_sheet(
    key: str,
    school_class: Class,
    assignments: Sequence[Assignment],
    missing_as_zero: bool = False,
    *,
    with_practice: bool = False,
) -> grades.Sheet:
    if key in PLATFORM_FORMATS:
        linked = sent_by_link(school_class)
        assignments = [assignment for assignment in assignments if assignment.pk not in linked]
        with_practice = with_practice and None not in linked
    book = gradebook(assignments, graded_in(school_class), school_class)
    if with_practice:
        book = book.with_practice(school_class)
    return GRADE_FORMATS[key].sheet(school_class, book, missing_as_zero)


def sent_by_link(school_class: Class) -> set[int | None]:
    """The ids of the assignments whose scores go to a linked course, and None for practice.

    A grade that is imported over one of those is kept there, and later scores are ignored.
    """
    course = getattr(school_class, "lti_course", None)
    return set(course.columns.values_list("assignment", flat=True)) if course else set()


def grade_file(key: str, school_class: Class, sheet: grades.Sheet) -> HttpResponse:
    kind, today = GRADE_FORMATS[key], timezone.localdate(timezone=school_class.zone)
    only = next(iter(sheet.columns.values())) if len(sheet.columns) == 1 else ""
    return kind.write(f"{school_class.name} {only} {kind.name} {today}", sheet.rows)


def answer_file(
    key: str, title: str, seats: QuerySet[Seat], practiced_in: Class | None = None
) -> HttpResponse:
    """With a class, the questions that its daily practice asked between games are included."""
    write = ANSWER_FORMATS[key]
    questions = questions_in(practiced_in) if practiced_in else Question.objects.none()
    if write is xlsx_file and count_answers(seats) + questions.count() >= XLSX_ROWS:
        raise NotExported(
            gettext("That is more answers than Excel can hold. Choose fewer, or CSV.")
        )
    rows = chain(answer_rows(seats), question_rows(practiced_in) if practiced_in else ())
    return write(f"{title} answers {timezone.localdate()}", rows)


def standards_file(key: str, school_class: Class) -> HttpResponse:
    name = f"{school_class.name} standards {school_class.today}"
    return STANDARDS_FORMATS[key](name, standard_rows(school_class))
