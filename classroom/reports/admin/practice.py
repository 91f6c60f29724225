"""Daily practice: a row for each child, with days done against the goal."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.common.figures import rounded
from classroom.learning.portrait import portrait_of
from classroom.people.models import Student
from classroom.practice.goals import days_done

from ..models import DailyPractice
from . import filters
from .scoped import ScopedAdmin, own_classes


class DailyPracticeAdmin(ScopedAdmin):
    filter_lookups = {"class": "school_class"}

    actions = None
    list_display = ["student", "school_class", "done", "goal", "score"]
    list_filter = [filters.ClassFilter]
    list_select_related = ["user", "school_class__practice_plan"]
    ordering = ["school_class__name", "given_name", "family_name"]
    search_fields = ["given_name", "family_name"]
    search_help_text = _("Search by student")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        classes = own_classes(request)
        return DailyPractice.objects.filter(
            school_class__in=classes, school_class__practice_plan__isnull=False
        )

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        """Gives each child on the page their `days`, counted a class at a time."""
        page = super().get_changelist_instance(request)
        for school_class in {student.school_class for student in page.result_list}:
            students = [child for child in page.result_list if child.school_class == school_class]
            found = days_done(school_class, students)
            for student in students:
                student.days = found[student.pk]
        return page

    def detail(self, request: HttpRequest, student: Student) -> dict[str, Any]:
        timezone.activate(student.school_class.zone)
        days = days_done(student.school_class, [student])[student.pk]
        return {
            "title": str(student),
            "student": student,
            "days": days,
            "child": portrait_of(student),
        }

    @admin.display(description=_("student"), ordering="given_name")
    def student(self, student: Student) -> str:
        return str(student)

    @admin.display(description=_("days done"))
    def done(self, student: Any) -> int:
        return int(student.days.done)

    @admin.display(description=_("goal in days"))
    def goal(self, student: Any) -> int:
        return int(student.days.goal)

    @admin.display(description=_("score"))
    def score(self, student: Any) -> int | None:
        percent: float | None = student.days.percent
        return rounded(percent)
