"""A teacher's pages about daily practice."""

from datetime import date
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.people.access import TeacherRequest, own_class, own_student, teacher_required
from games import live

from ..gradebook import plan_of
from ..growth.child import Growth
from ..growth.groups import groups_to_pull
from ..growth.week import Week


@live.slow
@require_safe
@teacher_required
def of_class(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    plan = plan_of(school_class)
    context: dict[str, Any] = {"school_class": school_class, "plan": plan}
    if plan:
        week = Week(plan, _date_in(request.GET.get("week", "")))
        start = plan.week_start(week.first_day)
        has_focus = plan.focus_week is not None and plan.focus_week >= start
        context |= {"week": week, "groups": groups_to_pull(week.children), "has_focus": has_focus}
    return render(request, "reports/growth/class.html", context)


@live.slow
@require_safe
@teacher_required
def of_student(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    context = {"school_class": student.school_class, "student": student, "growth": Growth(student)}
    return render(request, "reports/growth/student.html", context)


def _date_in(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None
