"""The page from which a teacher downloads a class's grades and answers."""

from http import HTTPStatus

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.people.access import TeacherRequest, own_class, teacher_required
from classroom.people.models import Class
from games import live
from games.tables.models import Seat

from ..exports import formats
from ..forms import ExportForm
from ..gradebook import brought_to


@live.slow
@require_safe
@teacher_required
def export(request: TeacherRequest, pk: int) -> HttpResponse:
    """The choices, and who would be left out. With `?format=`, the file."""
    school_class = own_class(request, pk)
    form = ExportForm(request.GET, school_class)
    if form.is_valid() and form.cleaned_data["format"]:
        try:
            return _file(request, school_class, form)
        except formats.NotExported as refusal:
            form.add_error("format", str(refusal))
    context = {
        "school_class": school_class,
        "form": form,
        "canvas": formats.grade_sheet("canvas", school_class, []),
        "moodle": formats.grade_sheet("moodle", school_class, []),
        "has_linked": bool(formats.sent_by_link(school_class)),
        "matched_by_name": school_class.students.filter(canvas_id="", sis_id="", login="").count(),
    }
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, "reports/export.html", context, status=status)


def _file(request: TeacherRequest, school_class: Class, form: ExportForm) -> HttpResponse:
    key, chosen = form.cleaned_data["format"], list(form.cleaned_data["assignment"])
    if key in formats.STANDARDS_FORMATS:
        return formats.standards_file(key, school_class)
    if key in formats.ANSWER_FORMATS:
        seats = _seats_of(school_class)
        if chosen:
            seats = seats.filter(assignment__in=chosen)
        return formats.answer_file(key, school_class.name, seats, None if chosen else school_class)

    assignments, zero = chosen or list(form.all_assignments), form.cleaned_data["missing_as_zero"]
    sheet = formats.grade_sheet(key, school_class, assignments, zero, with_practice=not chosen)
    if key not in formats.PLATFORM_FORMATS or form.cleaned_data["with_blanks"]:
        return formats.grade_file(key, school_class, sheet)
    columns = request.GET.getlist("column")
    parts = [sheet.part(columns)] if columns else sheet.parts()
    if len(parts) == 1:
        return formats.grade_file(key, school_class, parts[0])
    context = {
        "school_class": school_class,
        "platform": formats.GRADE_FORMATS[key].name,
        "sheet": sheet,
        "parts": [(part, list(part.columns)) for part in reversed(parts)],
    }
    return render(request, "reports/export_parts.html", context)


def _seats_of(school_class: Class) -> QuerySet[Seat]:
    """Children's seats in the class's games, and in the work that they brought to it."""
    seats = Seat.objects.filter(
        table__class_game__school_class=school_class, player__student__isnull=False
    )
    if not (brought := brought_to(school_class)):
        return seats
    theirs = Seat.objects.filter(assignment__in=brought, player__student__school_class=school_class)
    return Seat.objects.filter(pk__in=seats.values("pk").union(theirs.values("pk")))
