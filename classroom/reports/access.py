"""What reports a teacher may open, beyond `people.access`. What is not theirs answers 404."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from classroom.assignments.models import Assignment
from classroom.people.access import TeacherRequest, own_student
from classroom.people.models import Student
from games.tables.models import Seat


def own_work(
    request: TeacherRequest, assignment_pk: int, student_pk: int
) -> tuple[Assignment, Student, QuerySet[Seat]]:
    """A child's games on an assignment of their class, or on one from before they moved."""
    student = own_student(request, student_pk)
    assignment = get_object_or_404(Assignment, pk=assignment_pk)
    seats = Seat.objects.filter(player=student.pk, table__class_game__assignment=assignment)
    if assignment.school_class_id != student.school_class_id and not seats.exists():
        raise Http404
    return assignment, student, seats
