"""A class's links, for its teachers to look over and end."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.tables.http import next_path

from ..access import TeacherRequest, own_class, teacher_required
from ..models import Link


@require_safe
@teacher_required
def list_links(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    links = Link.objects.not_ended().into([school_class])
    context = {
        "school_class": school_class,
        "links": links.select_related("student", "issued_by__user"),
        "has_paused": links.filter(is_paused=True).exists(),
    }
    return render(request, "people/links.html", context)


@require_POST
@teacher_required
def revoke(request: TeacherRequest, pk: int, link_pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    if Link.objects.into([school_class]).filter(pk=link_pk).end():
        school_class.touch()
        messages.success(request, _("That link no longer works, even where it is open."))
    return redirect(next_path(request) or reverse("people:links", args=[pk]))


@require_POST
@teacher_required
def resume(request: TeacherRequest, pk: int) -> HttpResponse:
    Link.objects.into([own_class(request, pk)]).update(is_paused=False)
    messages.success(request, _("The links below work again."))
    return redirect("people:links", pk)
