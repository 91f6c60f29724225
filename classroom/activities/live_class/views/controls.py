"""What the teacher does to the whole room from the live board."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.assignments.models.class_game import PURPOSES
from classroom.people import calls
from classroom.people.access import TeacherRequest, own_class, substitute_allowed
from classroom.people.models import Class
from games.tables import presence
from games.tables.http import next_path
from games.tables.models import Seat


@require_POST
@substitute_allowed
def pause(request: TeacherRequest, pk: int) -> HttpResponse:
    _set_paused(own_class(request, pk), True)
    return _back(request, pk)


@require_POST
@substitute_allowed
def resume(request: TeacherRequest, pk: int) -> HttpResponse:
    _set_paused(own_class(request, pk), False)
    return _back(request, pk)


@require_POST
@substitute_allowed
def sign_everyone_out(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    for purpose in PURPOSES.values():
        purpose.dismiss(school_class)
    with transaction.atomic():
        # A pause or a call that outlasted the lesson would get in the way of homework.
        school_class.before_change()
        Class.objects.filter(pk=pk).update(paused=False)
        calls.cancel(school_class.students.all())
        school_class.sign_everyone_out()
    messages.success(request, _("Everyone is signed out. Unfinished games are saved."))
    return _back(request, pk)


@transaction.atomic
def _set_paused(school_class: Class, paused: bool) -> None:
    school_class.before_change()
    if not Class.objects.filter(pk=school_class.pk, paused=not paused).update(paused=paused):
        return
    if not paused:
        here = school_class.students.signed_in().values("pk")
        presence.restart_clocks(Seat.objects.unfinished().filter(player__in=here))
    school_class.touch()


def _back(request: TeacherRequest, class_id: int) -> HttpResponse:
    if asked := next_path(request):
        return redirect(asked)
    return redirect("live_class:board", class_id)
