"""Pages about one child: for their teacher, and for themselves."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from classroom.activities.checks.content import LENGTH
from classroom.activities.checks.forms import GradeForm
from classroom.activities.checks.growth import growth_of
from classroom.assignments.access import child_on
from classroom.assignments.models import Assignment
from classroom.assignments.standings import standing
from classroom.common.spreadsheets import download
from classroom.learning.models import Change
from classroom.learning.portrait import portrait_of
from classroom.learning.standards import STANDARDS, grade_of
from classroom.people.access import (
    StudentRequest,
    TeacherRequest,
    child_in_care,
    own_class,
    own_student,
    student_required,
    teacher_required,
)
from classroom.people.models import Student
from classroom.practice.goals import days_done
from games import live
from games.engine.skills import SKILLS
from games.tables.models import GameSession, Seat

from .. import history
from ..child import fact_grids, markers_of
from ..gradebook import Cell, assignments_of, gradebook
from ..student_data import as_json

_DAYS_SHOWN = 10
_GAMES_A_PAGE = 10
_GAMES_A_CHILDS_PAGE = 6


@live.slow
@require_safe
@teacher_required
def show(request: TeacherRequest, pk: int) -> HttpResponse:
    """The child's one page. A specialist sees it without grades."""
    student = child_in_care(request, pk)
    child, [growth], markers = portrait_of(student), growth_of([student]), markers_of(student)
    # The class's table links to any grade's standards, even those that were never asked.
    linked = request.GET.get("standard", "")
    grade = grade_of(linked) if linked in STANDARDS else student.school_class.grade
    marks = {marker.date: str(marker.number) for marker in markers}
    set_aside = student.practice_changes.filter(kind=Change.Kind.SET_ASIDE)
    context = {
        "school_class": student.school_class,
        "student": student,
        "child": child,
        "steered": SKILLS.get(child.record.pin or child.record.cap),
        "growth": growth,
        "grade_form": GradeForm(initial={"grade": growth.grade}),
        "length": LENGTH,
        "markers": markers,
        "chart": growth.chart(marks) if growth.compared else None,
        "results": child.results(grade)[::-1],
        "fact_grids": fact_grids(child.record),
        "days": student.practice_days.reverse()[:_DAYS_SHOWN],
        "days_set_aside": list(set_aside.values_list("date", flat=True)),
    }
    if not request.is_specialist:
        context |= _grades_of(student, request.GET.get("page"))
    return render(request, "reports/student.html", context)


def _grades_of(student: Student, page: str | None) -> dict[str, object]:
    school_class = student.school_class
    assignments = assignments_of(school_class, [student])
    earlier = [past for past in assignments if past.is_of_an_earlier_year(student)]
    classes = [school_class, *student.former_classes.exclude(pk=school_class.pk).distinct()]
    practiced = {one: days_done(one, [student]).get(student.pk) for one in classes}
    seats = history.listed(Seat.objects.filter(player=student.pk))
    return {
        "work": gradebook(assignments, [student], school_class).rows[0],
        "earlier_work": gradebook(earlier, [student]).rows[0].own_cells,
        "practiced": {
            one: days for one, days in practiced.items() if days and (days.goal or days.done)
        },
        "seats": Paginator(seats, _GAMES_A_PAGE).get_page(page),
    }


@require_safe
@teacher_required
def work(request: TeacherRequest, pk: int, student_pk: int) -> HttpResponse:
    """The games behind one score, for the child's teachers and for the assignment's."""
    assignment = get_object_or_404(Assignment, pk=pk)
    student = child_on(assignment, student_pk)
    classes = request.teacher.classes.all()
    teaches_child = student.school_class in classes
    class_id = student.school_class_id if teaches_child else assignment.school_class_id
    school_class = own_class(request, class_id)
    context = {
        "school_class": school_class,
        "teaches_child": teaches_child,
        "student": student,
        "assignment": assignment,
        "cell": Cell(assignment, student, standing(assignment, student)),
        "seats": history.listed(assignment.played_seats.filter(player=student.pk)),
        "can_adjust": assignment.school_class in classes,
    }
    return render(request, "reports/work.html", context)


@live.slow
@require_safe
@teacher_required
def download_data(request: TeacherRequest, pk: int) -> HttpResponse:
    text = as_json(own_student(request, pk))
    # Named by number, since a browser's list of downloads outlives the child's records.
    return download(text.encode(), "application/json", f"student {pk} data", "json")


@require_safe
@student_required
def progress(request: StudentRequest) -> HttpResponse:
    student = request.student
    finished = Seat.objects.filter(
        player=student.pk, set_aside=False, table__status=GameSession.Status.FINISHED
    )
    pages = Paginator(history.listed(finished), _GAMES_A_CHILDS_PAGE)
    bests = history.personal_bests(student)
    context = {
        "student": student,
        "child": portrait_of(student),
        "bests": bests,
        "games_played": sum(best["games"] for best in bests),
        "games_won": sum(best["wins"] for best in bests),
        "seats": pages.get_page(request.GET.get("page")),
    }
    return render(request, "reports/progress.html", context)
