"""A teacher makes an exception for one child."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.common.forms import editing, posted
from classroom.learning import storing
from classroom.people.access import TeacherRequest, teacher_required
from classroom.people.models import Class, Student
from games.tables.http import next_path
from games.tables.models import Seat

from ..access import child_on, own_assignment
from ..forms import AdjustmentForm
from ..models import Adjustment
from ..models.class_game import PURPOSES
from ..standings import standing


@teacher_required
def adjust(request: TeacherRequest, pk: int, student_pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    student = child_on(assignment, student_pk)
    seats = assignment.played_seats.filter(player=student.pk)

    pair = {"assignment": assignment, "student": student}
    with editing(request, assignment, student):
        form = AdjustmentForm(
            posted(request),
            instance=Adjustment.objects.filter(**pair).first() or Adjustment(**pair),
        )
        if form.is_valid():
            if form.save().gives_time(timezone.now()) and not assignment.whole_class:
                assignment.students.add(student)
            assignment.announce()
            messages.success(request, _("Saved for this child."))
            return redirect(next_path(request) or assignment)
    context = {
        **pair,
        "school_class": assignment.school_class,
        "form": form,
        "standing": standing(assignment, student),
        "seats": seats.select_related("table").order_by("table"),
    }
    return render(request, "assignments/adjust.html", context)


@require_POST
@teacher_required
def set_aside(request: TeacherRequest, pk: int) -> HttpResponse:
    """Take a game that is over out of a child's scores, or with `set_aside=0` put it back."""
    # A number talk is set aside for good.
    never_counted = [key for key, purpose in PURPOSES.items() if not purpose.can_count]
    seats = Seat.objects.exclude(table__class_game__purpose__in=never_counted)
    seat = get_object_or_404(seats.select_related("table"), pk=pk, player__student__isnull=False)
    school_class = _class_that_judges(request, seat)
    if seat.table.is_over:
        seat.set_aside = request.POST.get("set_aside") != "0"
        with transaction.atomic():
            seat.save(update_fields=["set_aside"])
            storing.rebuild(Student.objects.get(pk=seat.player_id))
            school_class.touch()
        messages.success(
            request,
            _("That game no longer counts.") if seat.set_aside else _("That game counts again."),
        )
    else:
        messages.error(request, _("That game is not over. End it first."))
    return redirect(next_path(request) or school_class)


def _class_that_judges(request: TeacherRequest, seat: Seat) -> Class:
    """The teacher's class that the child is in, or that assigned the game."""
    classes = request.teacher.classes
    school_class = (
        classes.filter(students=seat.player_id).first()
        or classes.filter(assignments__played_seats=seat).first()
    )
    if school_class is None:
        raise Http404
    return school_class
