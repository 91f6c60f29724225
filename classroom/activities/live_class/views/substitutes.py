"""A substitute's link: the teacher's page for it, and the substitute's way in."""

from http import HTTPStatus

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classroom.common.forms import posted
from classroom.people import devices
from classroom.people.access import TeacherRequest, own_class, teacher_required
from classroom.people.models import Link

from ..forms import SubstituteForm


@teacher_required
def list_links(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form, links = SubstituteForm(posted(request)), school_class.links.not_ended()
    if form.is_valid() and not school_class.archived_at:
        with transaction.atomic():
            school_class.lock()
            own = {"issued_by": request.teacher, "day": form.cleaned_data["day"]}
            if not links.filter(**own).exists():
                school_class = own_class(request, pk)  # It may have been handed on meanwhile.
                Link.objects.issue(Link.Kind.SUBSTITUTE, school_class=school_class, **own)
        return redirect("live_class:substitutes", pk)
    context = {"school_class": school_class, "form": form, "links": links}
    return render(request, "live_class/substitutes.html", context)


def enter(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only shows a button, since entering signs out whoever has the device."""
    link = devices.substitute_link(token)
    if not link:
        return render(request, "live_class/substitute.html", status=HTTPStatus.NOT_FOUND)
    if request.method == "POST" and link.is_for_today:
        devices.hand_to_substitute(request, link)
        return redirect("live_class:board", link.school_class_id)
    return render(request, "live_class/substitute.html", {"link": link})
