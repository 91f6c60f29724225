"""Adding students: give a list, look the preview over, confirm."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from classroom.rosters.reading import ColumnsUnclear, Role, RosterError, Sheet, find_students
from games import live

from .. import importing
from ..access import TeacherRequest, own_class, teacher_required
from ..forms import posted
from ..forms.rosters import ConfirmForm, ListForm, ReadingForm
from ..models import Class
from ..names import fold


@live.slow
@sensitive_post_parameters()
@teacher_required
def add_students(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form = ListForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            return _preview(request, school_class, form.cleaned_data["sheet"])
        except RosterError as error:
            form.add_error(None, str(error))
    return render(request, "people/add_students.html", {"school_class": school_class, "form": form})


@live.slow
@sensitive_post_parameters()
@teacher_required
@require_POST
def preview_again(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form = ReadingForm(request.POST)
    if not form.is_valid():
        return _start_over(request, pk, form.errors.popitem()[1][0])
    sheet, section = form.cleaned_data["sheet"], form.cleaned_data["section"]
    try:
        return _preview(request, school_class, sheet, form.chosen_columns(), section)
    except RosterError as error:
        return _start_over(request, pk, error)


@live.slow
@teacher_required
@require_POST
def confirm(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form = ConfirmForm(request.POST)
    if not form.is_valid():
        return _start_over(request, pk, form.errors["students"][0])
    listed = form.cleaned_data["students"]
    checked = set(request.POST.getlist("namesake"))
    namesakes = {index for index in range(len(listed)) if str(index) in checked}
    count = importing.add_newcomers(school_class, listed, namesakes)
    added = ngettext("%(count)s student was added.", "%(count)s students were added.", count)
    messages.success(request, added % {"count": count})
    return redirect("people:students", pk)


def _preview(
    request: TeacherRequest,
    school_class: Class,
    sheet: Sheet,
    columns: dict[Role, int] | None = None,
    section: str = "",
) -> HttpResponse:
    choices = {"section": section, "own_columns": columns is not None}
    context: dict[str, object] = {"school_class": school_class}
    try:
        roster = find_students(sheet, columns, section)
    except ColumnsUnclear as unclear:
        known = columns or unclear.columns
        context["unclear"] = str(unclear)
        context["reading"] = ReadingForm.offering(sheet, unclear.headers, known, **choices)
        return render(request, "people/preview.html", context)
    rows = list(zip(roster.students, importing.match(school_class, roster.students), strict=True))
    found = [(index, child, student) for index, (child, student) in enumerate(rows) if student]
    own_classes = request.teacher.classes.in_bulk()
    context |= {
        "roster": roster,
        "new": [child for child, student in rows if not student],
        "known": [
            (index, child, student, importing.could_be_namesake(child, student))
            for index, child, student in found
            if student.school_class_id == school_class.pk
        ],
        "moved": [
            (index, child, student, own_classes.get(student.school_class_id))
            for index, child, student in found
            if student.school_class_id != school_class.pk
        ],
        "unlisted": sorted(
            set(school_class.students.all()) - {student for _child, student in rows if student},
            key=lambda student: fold(str(student)),
        ),
        "confirm": ConfirmForm.offering(roster.students),
        "reading": ReadingForm.offering(sheet, roster.headers, roster.columns, **choices),
    }
    return render(request, "people/preview.html", context)


def _start_over(request: TeacherRequest, pk: int, cause: object) -> HttpResponse:
    messages.error(request, str(cause))
    return redirect("people:add-students", pk)
