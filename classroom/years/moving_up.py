"""The end of a year: every child of a class goes somewhere, and the class is archived."""

from collections import defaultdict
from dataclasses import dataclass

from django.db import transaction

from classroom.people import enrollment
from classroom.people.models import Class, Student, Teacher
from classroom.people.names import fold
from games.tables.locks import lock_games, lock_rows
from games.tables.models import GameSession

from . import handing_over, leavers


@dataclass(frozen=True)
class NewClass:
    name: str


# None is for a child who is leaving the school.
Destination = NewClass | Class | Teacher | None
Moves = dict[Class, dict[Student, Destination]]


@transaction.atomic
def move_up(teacher: Teacher, moves: Moves) -> None:
    """New classes of the same name are one class."""
    everyone = [student.pk for destinations in moves.values() for student in destinations]
    for old_class in moves:
        old_class.before_change()
    # All at once, because the first move touches topics, which are locked last.
    lock_rows(Student.objects.filter(pk__in=everyone))
    lock_games(GameSession.objects.filter(seats__player__in=everyone, finished_at=None))
    new_classes: dict[str, Class] = {}
    shared_teachers = _shared_teachers(moves)
    for old_class, destinations in moves.items():
        old_class.archive()
        by_destination = defaultdict(list)
        for student, destination in destinations.items():
            by_destination[destination].append(student)
        for destination, students in by_destination.items():
            match destination:
                case NewClass(name):
                    if fold(name) not in new_classes:
                        teachers = [teacher, *shared_teachers[fold(name)]]
                        new_classes[fold(name)] = handing_over.class_like(
                            old_class, name, teachers, grade=old_class.next_grade
                        )
                    enrollment.move_all(students, new_classes[fold(name)])
                case Class():
                    enrollment.move_all(students, destination)
                case Teacher():
                    handing_over.offer_children(old_class, students, teacher, destination)
                case None:
                    leavers.mark(old_class, students)


def _shared_teachers(moves: Moves) -> dict[str, set[Teacher]]:
    """By folded name, who teaches all that feeds a new class. Nobody gains children unasked."""
    shared: dict[str, set[Teacher]] = {}
    for old_class, destinations in moves.items():
        teachers = set(old_class.teachers.filter(user__is_active=True))
        for name in {fold(to.name) for to in destinations.values() if isinstance(to, NewClass)}:
            shared[name] = shared.get(name, teachers) & teachers
    return shared
