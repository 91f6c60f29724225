"""What each child has done in the Lab, for the teacher's eyes only."""

from collections import Counter
from dataclasses import dataclass

from classroom.people.models import Student
from games.engine.moves import Side
from games.tables.models import GameSession, Seat

from .habits import Habit, habits
from .models import Lab, Notebook, Stage


@dataclass(frozen=True)
class Entry:
    student: Student
    notebook: Notebook | None
    games: int
    habits: dict[Side, Habit]


def roll(lab: Lab) -> list[Entry]:
    notebooks = {notebook.student_id: notebook for notebook in lab.notebooks.all()}
    seats = Seat.objects.filter(table__in=lab.tables.filter(status=GameSession.Status.FINISHED))
    games = Counter(seats.values_list("player", flat=True))
    by_child = habits(lab) if lab.stage >= Stage.CARDS else {}
    return [
        Entry(student, notebooks.get(student.pk), games[student.pk], by_child.get(student.pk, {}))
        for student in lab.school_class.students.all()
    ]
