"""Ownership checks for assignments. What is not yours answers 404."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from classroom.people.access import TeacherRequest, own_class
from classroom.people.models import Class, Student

from .models import Assignment


def own_assignment(request: TeacherRequest, pk: int) -> Assignment:
    assignment = get_object_or_404(Assignment, pk=pk)
    assignment.school_class = own_class(request, assignment.school_class_id)
    return assignment


def child_on(assignment: Assignment, pk: int) -> Student:
    """A child of the assignment's class, or one who left it with work on the assignment."""
    student = get_object_or_404(Student.objects.select_related("user", "school_class"), pk=pk)
    theirs = Assignment.objects.worked_on_by([student]).filter(pk=assignment.pk)
    if student.school_class_id != assignment.school_class_id and not theirs.exists():
        raise Http404
    return student


def refuse_if_archived(request: TeacherRequest, school_class: Class) -> HttpResponse | None:
    """Nobody could play what is assigned to an archived class."""
    if not school_class.archived_at:
        return None
    messages.error(request, _("This class is archived. To assign a game, bring it back first."))
    return redirect("people:class-settings", school_class.pk)
