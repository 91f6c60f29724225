"""The class page's downloads, as admin actions."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.people.models import Class

from ..exports import formats
from ..forms import missing_as_zero_field

Action = Callable[[Any, HttpRequest, QuerySet], HttpResponse | None]


class GradeActionForm(ActionForm):
    missing_as_zero = missing_as_zero_field()


def _answer_action(key: str, description: Any) -> Action:
    """For a model admin with a `seats_of` method."""

    @admin.action(description=description)
    def export(model_admin: Any, request: HttpRequest, chosen: QuerySet) -> HttpResponse | None:
        try:
            return formats.answer_file(key, "Cardinal", model_admin.seats_of(request, chosen))
        except formats.NotExported as refusal:
            messages.error(request, str(refusal))
            return None

    export.__name__ = key.replace("-", "_")
    return export


def _grade_action(key: str, description: Any) -> Action:
    @admin.action(description=description)
    def export(model_admin: Any, request: HttpRequest, chosen: QuerySet) -> HttpResponse | None:
        assignments = list(chosen.order_by("opens_at", "pk"))
        if len({assignment.listed_in for assignment in assignments}) != 1:
            messages.error(request, gettext("A gradebook is of one class. Choose its assignments."))
            return None
        school_class = Class.objects.get(pk=assignments[0].listed_in)
        zero = "missing_as_zero" in request.POST
        sheet = formats.grade_sheet(key, school_class, assignments, zero)
        if key not in formats.PLATFORM_FORMATS:
            return formats.grade_file(key, school_class, sheet)
        query = {"assignment": [row.pk for row in assignments], "missing_as_zero": zero}
        if sheet.left_out:
            # A download can carry no message, so the teacher goes on to the page that names them.
            messages.warning(request, gettext("Some students would be left out. See who, below."))
        elif len(parts := sheet.parts()) == 1:
            return formats.grade_file(key, school_class, parts[0])
        else:
            query["format"] = key
        return redirect(reverse("reports:export", args=[school_class.pk], query=query))

    export.__name__ = key.replace("-", "_")
    return export


ANSWER_ACTIONS = [
    _answer_action("answers-xlsx", _("Answers for Excel")),
    _answer_action("answers-csv", _("Answers as CSV")),
]
GRADE_ACTIONS = [
    _grade_action("gradebook-xlsx", _("Gradebook for Excel")),
    _grade_action("gradebook-csv", _("Gradebook as CSV")),
    _grade_action("canvas", _("File for Canvas")),
    _grade_action("moodle", _("File for Moodle")),
]
