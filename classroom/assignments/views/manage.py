"""A teacher looks over assignments, tries them, and closes or deletes them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.learning.portrait import portraits_of
from classroom.people.access import TeacherRequest, own_class, teacher_required
from games import live
from games.tables import presence
from games.tables.models import Seat

from .. import opening
from ..access import own_assignment
from ..forms.option_fields import describe_options
from ..models import Assignment, ClassGame
from ..models.class_game import PURPOSES
from ..standings import Standing, Status, graded_in, standings
from ..suggestions import skills_needed


@dataclass(frozen=True)
class _Progress:
    done: int
    expected: int

    @classmethod
    def of(cls, found: Iterable[Standing]) -> "_Progress":
        done = [
            not standing.owed
            for standing in found
            if standing.owed or standing.status == Status.DONE
        ]
        return cls(sum(done), len(done))


@teacher_required
def list_assignments(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    assignments = list(school_class.assignments.reverse())
    students = graded_in(school_class)
    found = standings(assignments, students)
    rows = [
        (assignment, _Progress.of(found[assignment.pk, student.pk] for student in students))
        for assignment in assignments
    ]
    portraits = portraits_of(list(school_class.students.select_related("user")))
    context = {
        "school_class": school_class,
        "rows": rows,
        "suggestions": skills_needed(school_class, portraits),
        "with_weak_facts": sum(bool(portrait.weak_facts) for portrait in portraits),
        "cards": [purpose.lesson_card for purpose in PURPOSES.values() if purpose.lesson_card],
    }
    return render(request, "assignments/list.html", context)


@teacher_required
def detail(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    students = graded_in(assignment.school_class)
    found = standings([assignment], students)
    rows = [(student, found[pk, student.pk]) for student in students]
    context = {
        "school_class": assignment.school_class,
        "assignment": assignment,
        "options": describe_options(assignment.game, assignment.options),
        "rows": [row for row in rows if row[1].status != Status.NOT_ASSIGNED],
        "progress": _Progress.of(found.values()),
        "own_facts": assignment.own_facts.select_related("student"),
        "played": assignment.has_been_played,
    }
    return render(request, "assignments/detail.html", context)


@require_POST
@teacher_required
def try_out(request: TeacherRequest, pk: int) -> HttpResponse:
    """The trial is not tied to the assignment, so that nothing can ever count it."""
    assignment = own_assignment(request, pk)
    seats = opening.seats_for([request.user], assignment.seats, assignment.computer_strength)
    table = opening.start_unassigned(
        assignment.school_class, ClassGame.Purpose.TRIAL, assignment.game, assignment.options, seats
    )
    return redirect(table)


@live.slow
@require_POST
@teacher_required
def close(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    presence.call_in_answers(Seat.objects.filter(assignment=assignment))
    assignment.set_closed_at(assignment.closed_at or timezone.now())
    messages.success(request, _("Closed. Scores stay, and unfinished games wait."))
    return redirect(assignment)


@require_POST
@teacher_required
def reopen(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    presence.restart_clocks(Seat.objects.filter(table__in=assignment.played_seats.values("table")))
    assignment.set_closed_at(None)
    messages.success(request, _("Open again."))
    return redirect(assignment)


@require_POST
@teacher_required
def delete(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    with transaction.atomic():
        assignment.lock()
        if assignment.has_been_played:
            messages.error(request, _("Children have played this, so it can only be closed."))
            return redirect(assignment)
        Assignment.objects.filter(pk=pk).delete()
        assignment.announce()
    messages.success(request, _("“%(title)s” is deleted.") % {"title": assignment.title})
    return redirect("assignments:list", assignment.school_class_id)
