"""What goes on the page that a child takes home."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import prefetch_related_objects
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.assignments.standings import Status
from classroom.people.models import Class, Student

from . import history
from .gradebook import Cell, assignments_of, gradebook
from .growth.so_far import PracticeSoFar, practice_so_far
from .skills.by_skill import SkillTotals, by_skill
from .skills.facts import OPERATION_NAMES, Fact, Tally, facts_by_student
from .skills.trends import Trend, trend

# As many as are sure to fit on one sheet.
_ASSIGNMENTS = 6
_ASSIGNMENTS_BESIDE_PRACTICE = 3
_FACTS = 6
_SKILLS = 2


@dataclass(frozen=True)
class FamilyReport:
    student: Student
    totals: history.Totals
    trend: Trend | None
    latest_work: list[Cell]
    # These two are of recent games.
    operations: Sequence[tuple[object, Tally]]
    to_practice: list[Fact]
    has_begun: bool
    # The most advanced of those in recent games.
    skills: Sequence[SkillTotals]
    practice: PracticeSoFar | None


def family_reports(school_class: Class, students: Sequence[Student]) -> list[FamilyReport]:
    every = history.games_of(students)
    games, facts = history.by_student(every), facts_by_student(history.recent(every))
    practiced = practice_so_far(students)
    reports = []
    for row in gradebook(_latest_assignments(school_class, students), students, school_class).rows:
        own, own_facts = games[row.student.pk], facts[row.student.pk]
        practice = practiced.get(row.student.pk)
        room = _ASSIGNMENTS_BESIDE_PRACTICE if practice and own else _ASSIGNMENTS
        operations = [
            (name, own_facts.overall[operation])
            for operation, name in OPERATION_NAMES.items()
            if operation in own_facts.overall
        ]
        reports.append(
            FamilyReport(
                student=row.student,
                totals=history.totals(own),
                trend=trend(own),
                latest_work=_latest_work(row.own_cells, room),
                operations=operations,
                to_practice=[fact for fact, _tally in own_facts.shaky(_FACTS)],
                has_begun=bool(own),
                skills=by_skill(history.recent(own))[-_SKILLS:],
                practice=practice,
            )
        )
    return reports


def _latest_work(cells: list[Cell], room: int) -> list[Cell]:
    """As many as there is room for. Work still to come gets only what results leave."""

    def has_result(cell: Cell) -> bool:
        standing = cell.standing
        return standing.status != Status.NOT_STARTED or standing.overdue or not standing.playable

    return sorted(sorted(cells, key=has_result)[-room:], key=cells.index)


def _latest_assignments(school_class: Class, students: Sequence[Student]) -> list[Assignment]:
    """Back to where every child has a sheet's worth of results, to save scoring the whole year."""
    every = assignments_of(school_class, students)
    prefetch_related_objects(students, "past_stays")
    shared = [
        assignment
        for assignment in every
        if assignment.whole_class
        and assignment.school_class_id == school_class.pk
        and assignment.ended_by(timezone.now())
        and all(assignment.ran_during_stay_of(student) for student in students)
    ]
    return every if len(shared) < _ASSIGNMENTS else every[every.index(shared[-_ASSIGNMENTS]) :]
