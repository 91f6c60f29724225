from copy import copy

from django.contrib import messages
from django.db.models import Model
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classroom.common.forms import EditForm, editing, posted
from classroom.people.access import TeacherRequest, administrator_required

from . import has_lti


@administrator_required
def connections(request: TeacherRequest) -> HttpResponse:
    context = {"install_command": 'pip install ".[connect]"', "lti_installed": has_lti()}
    return render(request, "integrations/connections.html", context)


def set_up(
    request: TeacherRequest,
    form_class: type[EditForm],
    row: Model,
    template: str,
    **context: object,
) -> HttpResponse:
    """The administrator's page for one platform or provider."""
    with editing(request, row):
        # A copy, so that the rest of the page shows what is saved and not what was refused.
        form = form_class(posted(request), instance=copy(row))
        if form.is_valid():
            saved = form.save()
            messages.success(request, _("Saved. Now test the connection."))
            return redirect(saved)
    return render(request, template, {"form": form, **context})
