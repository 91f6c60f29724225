"""Scores by assignment: a row for each assignment, which opens on its children's scores."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import BigIntegerField, Case, OuterRef, Q, QuerySet, Subquery, When
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import Assignment
from classroom.people.models import Student
from classroom.people.names import fold
from games.tables.models import Seat

from ..gradebook import Column, gradebook
from ..models import AssignmentScores
from . import filters
from .actions import ANSWER_ACTIONS, GRADE_ACTIONS, GradeActionForm
from .scoped import ScopedAdmin, assignments_in, listed_classes, local_time, own_classes


def _columns(request: HttpRequest, assignments: list[Any]) -> list[Column]:
    """For another teacher's assignment, a column holds only this teacher's children."""
    taught = own_classes(request)
    own = [assignment for assignment in assignments if assignment.school_class in taught]
    brought = [assignment for assignment in assignments if assignment not in own]
    classes = {assignment.school_class_id for assignment in own}
    worked_on = Assignment.objects.filter(pk__in=[assignment.pk for assignment in own])
    students = Student.objects.filter(school_class__in=classes) | worked_on.children_with_work()
    movers = Student.objects.filter(school_class__in=taught, former_classes__isnull=False)
    columns = gradebook(own, sorted(students, key=lambda student: fold(student.name))).columns
    return columns + (gradebook(brought, list(movers.distinct())).columns if brought else [])


class AssignmentScoresAdmin(ScopedAdmin):
    filter_lookups = {"years": "", "class": "listed_in", "game": "game", "date": "opens_at"}

    action_form = GradeActionForm
    actions = GRADE_ACTIONS + ANSWER_ACTIONS
    list_display = ["title", "school_class", "game", "opens", "due", "done", "average"]
    list_filter = [filters.YearsFilter, filters.ClassFilter, filters.GameFilter, filters.DateFilter]
    list_select_related = ["school_class"]
    ordering = ["-opens_at"]
    search_fields = ["title", "school_class__name"]
    search_help_text = _("Search by title or class")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        classes = own_classes(request)
        assignments = AssignmentScores.objects.filter(
            pk__in=assignments_in(listed_classes(request))
        )
        # An assignment from a child's earlier class is listed under their present one.
        movers = Student.objects.filter(
            school_class__in=classes, former_classes=OuterRef("school_class")
        )
        listed_in = Case(
            When(school_class__in=classes, then="school_class"),
            default=Subquery(movers.values("school_class")[:1]),
            output_field=BigIntegerField(),
        )
        return assignments.annotate(listed_in=listed_in)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        """Gives each assignment on the page its gradebook column, all in the same few queries."""
        page = super().get_changelist_instance(request)
        for column in _columns(request, list(page.result_list)):
            column.assignment.column = column  # type: ignore[attr-defined]
        return page

    def seats_of(self, request: HttpRequest, chosen: QuerySet) -> QuerySet[Seat]:
        classes = own_classes(request)
        theirs = Q(table__class_game__school_class__in=classes, player__student__isnull=False)
        return Seat.objects.filter(assignment__in=chosen).filter(
            theirs | Q(player__student__school_class__in=classes)
        )

    def detail(self, request: HttpRequest, assignment: Assignment) -> dict[str, Any]:
        timezone.activate(assignment.school_class.zone)
        (column,) = _columns(request, [assignment])
        return {"title": assignment.title, "assignment": assignment, "column": column}

    @admin.display(description=_("opens"), ordering="opens_at")
    def opens(self, assignment: Assignment) -> str:
        return local_time(assignment.opens_at, assignment.school_class)

    @admin.display(description=_("due"), ordering="due_at")
    def due(self, assignment: Assignment) -> str:
        return local_time(assignment.due_at, assignment.school_class) if assignment.due_at else ""

    @admin.display(description=_("done"))
    def done(self, assignment: Any) -> str:
        counts = {"done": assignment.column.done, "expected": assignment.column.expected}
        return gettext("%(done)d of %(expected)d") % counts

    @admin.display(description=_("class average"))
    def average(self, assignment: Any) -> Any:
        return assignment.column.average
