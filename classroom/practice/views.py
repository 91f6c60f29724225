from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from classroom.learning.choosing import is_over
from classroom.learning.models import Question
from classroom.learning.progress import progress
from classroom.people.access import (
    StudentRequest,
    student_required,
)
from games.engine.skills import SKILLS
from games.tables.host import Unavailable
from games.tables.http import send_to

from . import session
from .forms import AnswerForm
from .gains import Gains, week_of


@require_safe
@student_required
def today(request: StudentRequest) -> HttpResponse:
    """The end of the day, or else the button that goes on with it."""
    student = request.student
    if session.plan_for(student) is None:
        return redirect("assignments:home")
    own = progress(student)
    day = own.knowledge.today
    if day is None or day.day < student.school_class.today or not is_over(day):
        return render(request, "practice/go_on.html", {"student": student})
    context = {
        "student": student,
        "day": day,
        "skill": own.skill,
        "gains": Gains.of(own.knowledge, day),
        "week": (week := week_of(student)),
        "week_done": sum(week),
    }
    return render(request, "practice/done.html", context)


@require_POST
@student_required
def go(request: StudentRequest) -> HttpResponse:
    return _go_on(request)


@student_required
def question(request: StudentRequest, pk: int) -> HttpResponse:
    """A fact that is missed is told, and the child then enters it. Placement tells nothing."""
    asked = request.student.questions.filter(pk=pk).first()
    if asked is None or (asked.answered_at and not asked.is_told):
        return redirect("practice:today")
    form = AnswerForm(request.POST if request.method == "POST" else None, question=asked)
    if form.is_valid():
        given = form.cleaned_data["answer"]
        is_missed = asked.fact and given != asked.expected
        try:
            session.answer(request.student, asked, given)
        except Unavailable as reason:
            return _turn_away(request, reason)
        if is_missed:
            progress(request.student)  # for the teacher's board
            return redirect(_address_of(asked, request))
        return _go_on(request, right=bool(asked.fact))
    context = {"question": asked, "form": form, "skill": SKILLS[asked.skill]}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return render(request, "practice/question.html", context, status=status)


def _go_on(request: StudentRequest, *, right: bool = False) -> HttpResponse:
    together, more = "together" in request.GET, "more" in request.GET
    try:
        coming = session.go_on(request.student, together=together, more=more)
    except Unavailable as reason:
        return _turn_away(request, reason)
    if isinstance(coming, Question):
        return send_to(request, _address_of(coming, request, right=right))
    return send_to(request, coming.get_absolute_url() if coming else reverse("practice:today"))


def _address_of(asked: Question, request: StudentRequest, *, right: bool = False) -> str:
    """It carries the child's wishes through the questions to their next game."""
    query = {wish: 1 for wish in ("together", "more") if wish in request.GET}
    return reverse(
        "practice:question", args=[asked.pk], query=query | ({"right": 1} if right else {})
    )


def _turn_away(request: StudentRequest, reason: Unavailable) -> HttpResponse:
    messages.warning(request, str(reason))
    return send_to(request, reverse("assignments:home"))
