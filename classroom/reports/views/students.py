"""Pages about one child: for their teacher, and for themselves."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from classroom.assignments.access import child_on
from classroom.assignments.models import Assignment
from classroom.assignments.standings import standing
from classroom.common.spreadsheets import download
from classroom.people.access import (
    StudentRequest,
    TeacherRequest,
    own_class,
    own_student,
    student_required,
    teacher_required,
)
from games import live
from games.tables.models import GameSession, Seat

from .. import history
from ..advice import advise
from ..gradebook import Cell, assignments_of, gradebook
from ..growth.so_far import practice_so_far
from ..skills.facts import facts_in
from ..skills.profile import Profile
from ..skills.trends import trend
from ..student_data import as_json

_GAMES_A_PAGE = 10
_GAMES_A_CHILDS_PAGE = 6


@live.slow
@require_safe
@teacher_required
def student_report(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    assignments = assignments_of(student.school_class, [student])
    rows = gradebook(assignments, [student], student.school_class).rows
    earlier = [past for past in assignments if past.is_of_an_earlier_year(student)]
    profile = Profile([student], all_games=request.GET.get("games") == "all")
    seats = history.listed(Seat.objects.filter(player=student.pk))
    context = {
        "school_class": student.school_class,
        "student": student,
        "work": rows[0],
        "earlier_work": gradebook(earlier, [student]).rows[0].own_cells,
        "skills": profile,
        "advice": advise(rows, profile.recent),
        "seats": Paginator(seats, _GAMES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "reports/student.html", context)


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
    games = history.games_of([student])
    finished = Seat.objects.filter(
        player=student.pk, set_aside=False, table__status=GameSession.Status.FINISHED
    )
    pages = Paginator(history.listed(finished), _GAMES_A_CHILDS_PAGE)
    context = {
        "student": student,
        "totals": history.totals(games),
        "facts_known": facts_in(history.answers_in(games)).known(),
        "practice": practice_so_far([student]).get(student.pk),
        "bests": (bests := history.personal_bests(student)),
        # Unlike the totals, these have the games of daily practice in them.
        "games_played": sum(best["games"] for best in bests),
        "games_won": sum(best["wins"] for best in bests),
        "trend": trend(games),
        "seats": pages.get_page(request.GET.get("page")),
    }
    return render(request, "reports/progress.html", context)
