"""Scores by assignment: a row for each assignment, which opens on its children's scores."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import Assignment, seats_on
from classroom.assignments.standings import graded_in
from classroom.people.models import Class, Student
from games.tables.models import Seat

from ..gradebook import gradebook
from ..models import AssignmentScores
from . import filters
from .actions import ANSWER_ACTIONS, GRADE_ACTIONS, GradeActionForm
from .scoped import ScopedAdmin, local_time


class _ScoredList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        """Gives each assignment on the page its gradebook column, all in the same few queries."""
        super().get_results(request)
        self.result_list = list(self.result_list)
        classes = {assignment.school_class_id for assignment in self.result_list}
        listed = Assignment.objects.filter(pk__in=[each.pk for each in self.result_list])
        students = Student.objects.filter(school_class__in=classes) | listed.children_with_work()
        for column in gradebook(self.result_list, list(students)).columns:
            column.assignment.column = column  # type: ignore[attr-defined]


class AssignmentScoresAdmin(ScopedAdmin):
    filter_lookups = {"class": "school_class", "game": "game", "date": "opens_at"}

    action_form = GradeActionForm
    actions = GRADE_ACTIONS + ANSWER_ACTIONS
    list_display = ["title", "school_class", "game", "opens", "due", "done", "average"]
    list_filter = [filters.ClassFilter, filters.GameFilter, filters.DateFilter]
    list_select_related = ["school_class"]
    ordering = ["-opens_at"]
    search_fields = ["title", "school_class__name"]
    search_help_text = _("Search by title or class")

    def rows_in(self, classes: QuerySet[Class]) -> QuerySet:
        return AssignmentScores.objects.filter(school_class__in=classes)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _ScoredList

    def seats_of(self, chosen: QuerySet) -> QuerySet[Seat]:
        return seats_on(chosen).filter(player__student__isnull=False)

    def detail(self, request: HttpRequest, assignment: Assignment) -> dict[str, Any]:
        timezone.activate(assignment.school_class.zone)
        (column,) = gradebook([assignment], graded_in(assignment.school_class)).columns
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
    def average(self, assignment: Any) -> int | None:
        average: int | None = assignment.column.average
        return average
