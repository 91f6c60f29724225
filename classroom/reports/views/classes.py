"""A teacher's pages about a whole class."""

from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from classroom.assignments.access import refuse_if_archived
from classroom.assignments.models import Assignment
from classroom.assignments.presets import PRESETS
from classroom.people.access import TeacherRequest, own_class, teacher_required
from games import live

from .. import advice, history, own_facts
from ..forms import AssignPresetForm
from ..gradebook import Column, Gradebook, class_gradebook, roster
from ..skills.facts import facts_in
from ..skills.profile import Profile
from ..skills.slips import Misses

_COLUMNS_SHOWN = 6
# As many as print across one sheet.
_COLUMNS_A_PAGE = 12
_UNSTARTED_SHOWN = 4


@live.slow
@require_safe
@teacher_required
def overview(request: TeacherRequest, pk: int) -> HttpResponse:
    """Who needs what tomorrow, and then students by their latest assignments."""
    school_class = own_class(request, pk)
    book = class_gradebook(school_class)
    present = [row for row in book.rows if not row.has_moved]
    students = [row.student for row in present]
    games = history.recent_games_of(students)
    answers = history.answers_in(games)
    misses = Misses(answers, games, students)
    context = {
        "school_class": school_class,
        "students": students,
        "book": book.showing(slice(-_COLUMNS_SHOWN, None)),
        "has_earlier": len(book.columns) > _COLUMNS_SHOWN,
        "has_games": bool(games),
        "advice": advice.advise(present, games),
        "unstarted": _most_pressing(book),
        "shaky_facts": misses.shaky_facts(facts_in(answers), most=5),
        "slips": misses.commonest_slips(most=3),
        "recent_games": history.RECENT_GAMES,
    }
    return render(request, "reports/class.html", context)


@require_POST
@teacher_required
def assign_preset(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    if refusal := refuse_if_archived(request, school_class):
        return refusal
    form = AssignPresetForm(request.POST, school_class)
    if not form.is_valid():
        for errors in form.errors.values():
            messages.error(request, str(errors[0]))
    else:
        chosen = form.cleaned_data
        preset = PRESETS[chosen["preset"]]
        _say_assigned(
            request, advice.assign(school_class, preset, chosen["student"], chosen["step"])
        )
    return redirect(school_class)


@require_POST
@teacher_required
def assign_facts(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    if refusal := refuse_if_archived(request, school_class):
        return refusal
    if assignment := own_facts.assign_missed_facts(school_class):
        _say_assigned(request, assignment)
        return redirect(assignment)
    messages.info(request, _("Everyone with missed facts has them to do already."))
    return redirect("reports:skills", pk)


def _say_assigned(request: TeacherRequest, assignment: Assignment | None) -> None:
    if assignment is None:
        messages.info(request, _("They have that to do already."))
        return
    count = assignment.students.count()
    done = ngettext(
        "“%(title)s” is assigned to %(count)d child: %(games)d games, due in a week.",
        "“%(title)s” is assigned to %(count)d children: %(games)d games, due in a week.",
        count,
    )
    facts = {"title": assignment.title, "count": count, "games": assignment.games_required}
    messages.success(request, done % facts)


@live.slow
@require_safe
@teacher_required
def show_gradebook(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    order = request.GET.get("sort") or "given"
    book = class_gradebook(school_class).with_practice(school_class).sorted_by(order)
    newest_first = range(len(book.columns))[::-1]
    pages = Paginator(newest_first, _COLUMNS_A_PAGE).get_page(request.GET.get("page"))
    first, last = min(pages, default=0), max(pages, default=0)
    context = {
        "school_class": school_class,
        "book": book.showing(slice(first, last + 1)),
        "pages": pages,
        "first": first + 1,
        "last": last + 1,
        "order": order,
    }
    return render(request, "reports/gradebook.html", context)


@live.slow
@require_safe
@teacher_required
def skills(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    students = roster(school_class)
    profile = Profile(students, all_games=request.GET.get("games") == "all")
    missed = own_facts.missed_facts(students, profile.recent)
    context = {"school_class": school_class, "skills": profile, "missed_facts": missed}
    return render(request, "reports/skills.html", context)


def _most_pressing(book: Gradebook) -> list[Column]:
    """The assignments that someone has yet to start, those due nearest to today first."""
    now = timezone.now()

    def urgency(column: Column) -> timedelta:
        assignment = column.assignment
        return abs((assignment.due_at or assignment.opens_at) - now)

    unstarted = [column for column in book.columns if column.not_started]
    return sorted(unstarted, key=urgency)[:_UNSTARTED_SHOWN]
