"""The parts of a child's page that are worked out for it alone."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from classroom.activities.checks.models import Note
from classroom.learning.course import FACTS_BY_NAME
from classroom.learning.memory import FactState
from classroom.learning.models import Change
from classroom.learning.record import Record
from classroom.people.models import Student
from games.engine.arithmetic import Operation
from games.engine.skills import Fact

_NOT_A_TEACHERS = (Change.Kind.WAS_ON, Change.Kind.HAD_MASTERED, Change.Kind.SET_ASIDE)
_MARKED = timedelta(days=366)
_NUMBERS = range(11)
_GRIDS = {
    Operation.ADD: "Addition",
    Operation.SUBTRACT: "Subtraction",
    Operation.MULTIPLY: "Multiplication",
    Operation.DIVIDE: "Division",
}


@dataclass(frozen=True)
class Marker:
    """A numbered day on the graph, with what teachers noted or changed on it."""

    number: int
    date: date
    notes: list[Note]
    changes: list[Change]


def markers_of(student: Student) -> list[Marker]:
    since = student.school_class.today - _MARKED
    notes, changes = defaultdict(list), defaultdict(list)
    for note in student.notes.filter(date__gt=since):
        notes[note.date].append(note)
    for change in student.practice_changes.filter(date__gt=since).exclude(kind__in=_NOT_A_TEACHERS):
        changes[change.date].append(change)
    days = sorted({*notes, *changes})
    return [Marker(number, day, notes[day], changes[day]) for number, day in enumerate(days, 1)]


def fact_grids(record: Record) -> dict[str, list[list[tuple[str, FactState] | None]]]:
    """For each operation that has been asked, half a table: 7 × 8 and 8 × 7 are one fact."""

    def cell(fact: Fact) -> tuple[str, FactState] | None:
        return (str(fact), record.state_of(str(fact))) if str(fact) in FACTS_BY_NAME else None

    asked = {FACTS_BY_NAME[name].operation for name in record.facts if name in FACTS_BY_NAME}
    return {
        title: [[cell(Fact(low, operation, high)) for low in range(high + 1)] for high in _NUMBERS]
        for operation, title in _GRIDS.items()
        if operation in asked
    }
