"""Each child's mark on each standard, for a standards-based report card."""

from collections.abc import Iterator

from classroom.common.spreadsheets import Value
from classroom.learning.portrait import portraits_of
from classroom.people.models import Class

from ..gradebook import roster


def standard_rows(school_class: Class) -> Iterator[list[Value]]:
    yield [
        *("Student", "School ID", "Class", "Standard", "Description", "Mark", "Thin evidence"),
        *("Answers", "Right on the first try", "Last answered"),
    ]
    for child in portraits_of(roster(school_class)):
        student = child.student
        for result in child.results(school_class.grade):
            yield [
                *(str(student), student.sis_id, school_class.name),
                *(result.code, result.description, result.mark.label),
                *("yes" if result.is_thin else "no", result.asked, result.right),
                result.last_day.isoformat() if result.last_day else None,
            ]
