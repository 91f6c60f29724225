from django.http import HttpResponse
from django.shortcuts import render

from classroom.people.access import TeacherRequest, administrator_required

from . import extra


@administrator_required
def connections(request: TeacherRequest) -> HttpResponse:
    context = {
        "install_command": extra.INSTALL_COMMAND,
        "lti_installed": extra.has_lti(),
    }
    return render(request, "integrations/connections.html", context)
