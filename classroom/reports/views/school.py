"""A school leader's page, and the same figures as a file."""

from dataclasses import astuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from classroom.common.spreadsheets import Value, csv_file, xlsx_file
from classroom.people.access import TeacherRequest, leader_required
from games import live

from ..school import school_figures

_PERIODS = {
    7: gettext_lazy("Last 7 days"),
    28: gettext_lazy("Last 4 weeks"),
    84: gettext_lazy("Last 12 weeks"),
    365: gettext_lazy("Last 12 months"),
}
_USUAL_PERIOD = 28


@live.slow
@require_safe
@leader_required
def overview(request: TeacherRequest) -> HttpResponse:
    days = _period(request)
    school, grades = school_figures(days)
    context = {"periods": _PERIODS.items(), "days": days, "school": school, "grades": grades}
    return render(request, "reports/school.html", context)


@live.slow
@require_safe
@leader_required
def export(request: TeacherRequest) -> HttpResponse:
    days = _period(request)
    school, grades = school_figures(days)
    rows: list[list[Value]] = [
        [
            *(_("Row"), _("Grade"), _("Class"), _("Teachers"), _("Children")),
            *(_("Children counted"), _("Active")),
            *(_("Days done per child"), _("Minutes per child"), _("Children with growth measured")),
            *(_("Skills gained per child"), _("Fluent facts gained per child"), _("Placed")),
            _("At or above grade"),
        ],
        [_("School"), None, None, None, *astuple(school)],
    ]
    for grade in grades:
        rows.append([_("Grade"), grade.number, None, None, *astuple(grade.figures)])
        for school_class, figures in grade.classes:
            teachers = ", ".join(map(str, school_class.teachers.all()))
            rows.append([_("Class"), grade.number, school_class.name, teachers, *astuple(figures)])
    write = xlsx_file if request.GET.get("format") == "xlsx" else csv_file
    return write(f"{_('School')} {_PERIODS[days]}", rows)


def _period(request: HttpRequest) -> int:
    return next((days for days in _PERIODS if str(days) == request.GET.get("days")), _USUAL_PERIOD)
