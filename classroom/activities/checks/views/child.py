"""Taking a check: one problem at a time, with no help and no word of right or wrong."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.common.forms import editing, posted
from classroom.people.access import StudentRequest, student_required
from games.engine.skills import SKILLS
from games.tables.templatetags.problems import in_words

from ..forms import AnswerForm
from ..models import Check, is_waiting


@require_POST
@student_required
def start(request: StudentRequest) -> HttpResponse:
    student = request.student
    if is_waiting(student) and not student.checks.open_on(student.school_class.today).exists():
        Check.objects.give([student], student.aim.grade)
    return redirect("checks:take")


@student_required
def take(request: StudentRequest) -> HttpResponse:
    student = request.student
    with editing(request, student):
        check = student.checks.open_on(student.school_class.today).first()
        if check is None or student.school_class.paused:
            return redirect("assignments:home")
        # It names the problem that the page showed, which another tab may have answered since.
        place = f"{check.pk} {len(check.answers)}"
        if request.method == "POST" and request.POST.get("place") != place:
            return redirect("checks:take")
        problem = check.next_problem
        form = AnswerForm(problem, posted(request))
        if form.is_valid():
            check.answer(form.cleaned_data["given"], is_right=form.is_right)
            if check.right is None:
                return redirect("checks:take")
            messages.success(request, _("All done. Thank you!"))
            return redirect("assignments:home")
    context = {
        "check": check,
        "place": place,
        "form": form,
        "problem": problem,
        "spoken": in_words(problem),
        "keys": SKILLS[problem.skill].keys,
    }
    return render(request, "checks/take.html", context)
