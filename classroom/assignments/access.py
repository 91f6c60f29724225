"""Ownership checks for assignments. What is not yours answers 404."""

from django.shortcuts import get_object_or_404

from classroom.people.access import TeacherRequest, own_class

from .models import Assignment


def own_assignment(request: TeacherRequest, pk: int) -> Assignment:
    assignment = get_object_or_404(Assignment, pk=pk)
    assignment.school_class = own_class(request, assignment.school_class_id)
    return assignment
