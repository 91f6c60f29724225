"""Students by assignments. The scores themselves come from `assignments.standings`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.assignments.models import Assignment
from classroom.assignments.standings import NO_STANDING, Standing, Status, graded_in, standings
from classroom.common.figures import rounded
from classroom.people.models import Class, Student
from classroom.people.names import fold
from classroom.practice.goals import DaysDone, days_done
from games.tables.http import url_for


@dataclass(frozen=True)
class Cell:
    assignment: Assignment
    student: Student
    standing: Standing

    @property
    def url(self) -> str:
        return url_for("reports:work", self.assignment.pk, self.student.pk)

    @property
    def has_page(self) -> bool:
        """False for another class's assignment that the child had nothing to do with."""
        if self.standing is NO_STANDING:
            return False
        is_theirs = self.student.school_class_id == self.assignment.school_class_id
        return is_theirs or self.standing.status != Status.NOT_ASSIGNED

    @property
    def score(self) -> str:
        return "" if self.standing.score is None else str(rounded(self.standing.score))

    @property
    def look(self) -> str:
        """The cell's CSS class."""
        standing = self.standing
        if standing.overridden:
            return "overridden"
        return "late" if standing.late or standing.overdue else standing.status.value

    @property
    def state(self) -> str:
        """In words, and empty for work that was simply done on time."""
        standing = self.standing
        words = []
        if standing.status == Status.IN_PROGRESS:
            counts = {"played": standing.games_counted, "required": standing.games_required}
            words.append(_("%(played)d of %(required)d played") % counts)
        elif standing.status != Status.DONE:
            words.append(str(standing.status.label))
        if standing.overridden:
            words.append(_("Overridden"))
        if standing.late:
            words.append(_("Late"))
        if standing.overdue:
            words.append(_("Overdue"))
        return " · ".join(words)

    @property
    def wins(self) -> str:
        wins = self.standing.wins
        if self.standing.score is None or not self.standing.games_played:
            return ""
        return ngettext("%(wins)d win", "%(wins)d wins", wins) % {"wins": wins}


@dataclass(frozen=True)
class Row:
    student: Student
    cells: list[Cell]
    # Of all the child's work, however few of the cells are shown.
    average: int | None
    has_moved: bool = False
    # It stays out of the average, which is of assignments.
    practice: DaysDone | None = None

    @property
    def own_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.standing.status != Status.NOT_ASSIGNED]


@dataclass(frozen=True)
class Column:
    assignment: Assignment
    cells: list[Cell]

    @property
    def average(self) -> int | None:
        return _average(self.cells)

    @property
    def done(self) -> int:
        return sum(cell.standing.status == Status.DONE for cell in self.cells)

    @property
    def expected(self) -> int:
        return self.done + sum(cell.standing.owed for cell in self.cells)


@dataclass(frozen=True)
class Gradebook:
    rows: list[Row]
    columns: list[Column]

    @property
    def has_practice(self) -> bool:
        return any(row.practice for row in self.rows)

    def with_practice(self, school_class: Class) -> "Gradebook":
        found = days_done(school_class, [row.student for row in self.rows])
        rows = [replace(row, practice=found.get(row.student.pk)) for row in self.rows]
        return Gradebook(rows, self.columns)

    def showing(self, columns: slice) -> "Gradebook":
        rows = [replace(row, cells=row.cells[columns]) for row in self.rows]
        return Gradebook(rows, self.columns[columns])

    def sorted_by(self, order: str) -> "Gradebook":
        """By "given", "family", "average", "practice" or an assignment's id; down after a "-"."""
        key = self._keys().get(order.removeprefix("-"))
        if key is None:
            return self
        blank = [row for row in self.rows if key(row) is None]
        rows = [row for row in self.rows if key(row) is not None]
        rows = sorted(rows, key=key, reverse=order[0] == "-") + blank
        return Gradebook(sorted(rows, key=lambda row: row.has_moved), self.columns)

    def _keys(self) -> dict[str, Callable[[Row], Any]]:
        def score_in(place: int) -> Callable[[Row], float | None]:
            return lambda row: row.cells[place].standing.score

        return {
            "given": lambda row: fold(row.student.name),
            "family": lambda row: fold(row.student.family_name or row.student.given_name),
            "average": lambda row: row.average,
            "practice": lambda row: row.practice and row.practice.percent,
            **{str(column.assignment.pk): score_in(i) for i, column in enumerate(self.columns)},
        }


def gradebook(
    assignments: Sequence[Assignment],
    students: Sequence[Student],
    school_class: Class | None = None,
) -> Gradebook:
    """With a class, cells are blank for work that this class may not show."""
    found = standings(assignments, students)

    def cell(assignment: Assignment, student: Student) -> Cell:
        shown = school_class is None or _shows(school_class, assignment, student)
        return Cell(assignment, student, found[assignment.pk, student.pk] if shown else NO_STANDING)

    rows = []
    for student in students:
        cells = [cell(assignment, student) for assignment in assignments]
        has_moved = school_class is not None and student.school_class_id != school_class.pk
        rows.append(Row(student, cells, _average(cells), has_moved))
    columns = [
        Column(assignment, [row.cells[i] for row in rows])
        for i, assignment in enumerate(assignments)
    ]
    return Gradebook(rows, columns)


def class_gradebook(school_class: Class) -> Gradebook:
    """With rows for children who have left, and columns for what newcomers brought."""
    return gradebook(gradebook_columns(school_class), graded_in(school_class), school_class)


def gradebook_columns(school_class: Class) -> list[Assignment]:
    return [*brought_to(school_class), *school_class.assignments.opened()]


def brought_to(school_class: Class) -> list[Assignment]:
    """Other classes' assignments, on which this class's children worked earlier in its year."""
    by_year = defaultdict(list)
    for student in school_class.ever_students().prefetch_related("past_stays"):
        if stay := student.year_in(school_class.pk):
            by_year[stay.moved_up_at, stay.left_at].append(student)
    others = Assignment.objects.exclude(school_class=school_class).select_related("school_class")
    brought: set[Assignment] = set()
    # Children who moved up together share a query, and a class that never did needs only one.
    for students in by_year.values():
        theirs = others.worked_on_by(students)
        brought.update(work for work in theirs if _shows(school_class, work, students[0]))
    return sorted(brought, key=lambda assignment: (assignment.opens_at, assignment.pk))


def title_in(school_class: Class, assignment: Assignment) -> str:
    """Another class's assignment says whose it was."""
    if assignment.school_class_id == school_class.pk:
        return assignment.title
    return f"{assignment.title} ({assignment.school_class})"


def assignments_of(school_class: Class, students: Sequence[Student]) -> list[Assignment]:
    """The class's, with those that these children worked on in an earlier class."""
    worked_on = Assignment.objects.exclude(school_class=school_class).worked_on_by(students)
    theirs = Assignment.objects.filter(Q(school_class=school_class) | Q(pk__in=worked_on))
    return list(theirs.opened())


def roster(school_class: Class) -> list[Student]:
    students = school_class.students.select_related("user")
    return sorted(students, key=lambda student: fold(student.name))


def _shows(school_class: Class, assignment: Assignment, student: Student) -> bool:
    """All work on its own assignments, and what its children did elsewhere earlier that year."""
    if assignment.school_class_id == school_class.pk:
        return True
    stay = student.year_in(school_class.pk)
    return stay is not None and stay.year_includes(assignment.opens_at)


def _average(cells: Iterable[Cell]) -> int | None:
    """The mean of the scores that are final."""
    grades = [grade for cell in cells if (grade := cell.standing.grade()) is not None]
    return rounded(fmean(grades)) if grades else None
