"""What reports a teacher may open, beyond `people.access`. What is not theirs answers 404."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from classroom.assignments.access import child_on
from classroom.assignments.models import Assignment
from classroom.people.access import TeacherRequest, own_class
from classroom.people.models import Student
from games.tables.models import Seat


def own_work(
    request: TeacherRequest, assignment_pk: int, student_pk: int
) -> tuple[Assignment, Student, QuerySet[Seat]]:
    """A child's games on an assignment, for the child's teachers and for the assignment's."""
    assignment = get_object_or_404(Assignment, pk=assignment_pk)
    student = child_on(assignment, student_pk)
    teaches_child = request.teacher.classes.filter(pk=student.school_class_id).exists()
    own_class(request, student.school_class_id if teaches_child else assignment.school_class_id)
    seats = assignment.played_seats.filter(player=student.pk)
    return assignment, student, seats
