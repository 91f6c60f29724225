"""A substitute's link: the teacher's page for it, and the substitute's way in."""

from http import HTTPStatus

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.people import devices
from classroom.people.access import TeacherRequest, own_class, teacher_required
from classroom.people.addresses import site_url
from classroom.people.forms import posted
from classroom.people.models import SubstituteLink

from ..forms import SubstituteForm


@teacher_required
def list_links(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form, links = SubstituteForm(posted(request)), school_class.substitute_links
    if form.is_valid() and not school_class.archived_at:
        with transaction.atomic():
            school_class.lock()
            links.filter(day__lt=timezone.localdate()).delete()
            links.get_or_create(day=form.cleaned_data["day"])
        return redirect("live_class:substitutes", pk)
    coming = links.filter(day__gte=timezone.localdate())
    context = {
        "school_class": school_class,
        "form": form,
        "links": [(link, site_url(request, link.get_absolute_url())) for link in coming],
    }
    return render(request, "live_class/substitutes.html", context)


@require_POST
@teacher_required
def revoke(request: TeacherRequest, pk: int, link_pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    if link := school_class.substitute_links.filter(pk=link_pk).first():
        link.delete()
        school_class.touch()
        messages.success(request, _("That link no longer works, even where it is open."))
    return redirect("live_class:substitutes", pk)


def enter(request: HttpRequest, token: str) -> HttpResponse:
    """Going in takes a press, since it signs out whoever has the device."""
    link = SubstituteLink.objects.filter(token=token.replace("\0", "")).first()
    if not link or link.is_over:
        return render(request, "live_class/substitute.html", status=HTTPStatus.NOT_FOUND)
    if request.method == "POST" and link.works_now:
        devices.hand_to_substitute(request, link)
        return redirect("live_class:board", link.school_class_id)
    return render(request, "live_class/substitute.html", {"link": link})
