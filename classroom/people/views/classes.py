from copy import copy

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.common.forms import editing, posted
from games import live
from games.tables.models import Seat

from .. import enrollment, throttle
from ..access import TeacherRequest, own_class, teacher_required
from ..forms import ClassForm, CoTeacherForm, DeleteClassForm
from ..models import Link, Student


@teacher_required
def list_classes(request: TeacherRequest) -> HttpResponse:
    classes = request.teacher.classes.annotate(
        size=Count("students"),
        locked=Count("students", filter=Q(students__locked_until__gt=timezone.now())),
    ).order_by("name")
    paused = Link.objects.not_ended().filter(is_paused=True)
    context = {
        "with_paused_links": request.teacher.classes.filter(
            Q(pk__in=paused.values("school_class"))
            | Q(pk__in=paused.values("student__school_class"))
        ),
        "current": [school_class for school_class in classes if not school_class.archived_at],
        "supported": Student.objects.supported_by(request.teacher).select_related("school_class"),
        "archived": [school_class for school_class in classes if school_class.archived_at],
    }
    return render(request, "people/classes.html", context)


@teacher_required
def change_settings(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    with editing(request, school_class):
        # The form gets a copy, so that a refused name does not become the page's heading.
        form = ClassForm(posted(request), instance=copy(school_class))
        if form.is_valid():
            school_class.before_change()
            form.instance.save(update_fields=form.changed_data)
            school_class.touch()
            messages.success(request, _("The settings have been saved."))
            if "secret" in form.changed_data:
                messages.warning(request, _("The children need new sign-in cards."))
            return redirect("people:class-settings", pk)
    context = {
        "school_class": school_class,
        "form": form,
        "teachers": school_class.teachers.select_related("user").order_by("user__display_name"),
        "co_teacher_form": CoTeacherForm(school_class),
    }
    return render(request, "people/class_settings.html", context)


@teacher_required
@require_POST
def replace_code(request: TeacherRequest, pk: int) -> HttpResponse:
    own_class(request, pk).replace_code()
    messages.success(request, _("The class has a new code. The old one no longer works."))
    return redirect("people:class-settings", pk)


@teacher_required
@require_POST
def add_teacher(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form = CoTeacherForm(school_class, request.POST)
    if form.is_valid():
        teacher = form.cleaned_data["teacher"]
        with transaction.atomic():
            school_class.lock()
            school_class.add_teacher(teacher)
        messages.success(request, _("%(name)s now teaches this class too.") % {"name": teacher})
    else:
        messages.error(request, _("Choose a teacher who is not yet in this class."))
    return redirect("people:class-settings", pk)


@teacher_required
@require_POST
def remove_teacher(request: TeacherRequest, pk: int, teacher_pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    with transaction.atomic():
        # Holding the class's row stops two teachers from removing each other at once.
        school_class.lock()
        teachers = school_class.teachers
        teacher = get_object_or_404(teachers, pk=teacher_pk)
        if not teachers.filter(user__is_active=True).exclude(pk=teacher_pk).exists():
            messages.error(request, _("A class must keep at least one teacher."))
            return redirect("people:class-settings", pk)
        school_class.remove_teacher(teacher)
    messages.success(request, _("%(name)s no longer teaches this class.") % {"name": teacher})
    if teacher == request.teacher:
        return redirect("people:classes")
    return redirect("people:class-settings", pk)


@teacher_required
@require_POST
def allow_tries(request: TeacherRequest, pk: int) -> HttpResponse:
    throttle.allow_more_tries(own_class(request, pk))
    messages.success(request, _("The children can try again now."))
    return redirect("people:students", pk)


@live.slow
@teacher_required
@require_POST
def archive(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    school_class.students.call_in_answers()
    school_class.archive()
    messages.success(request, _("The class is archived. Its children can no longer sign in."))
    return redirect("people:class-settings", pk)


@teacher_required
@require_POST
def unarchive(request: TeacherRequest, pk: int) -> HttpResponse:
    own_class(request, pk).unarchive()
    messages.success(request, _("The class is back. Its children can sign in again."))
    return redirect("people:class-settings", pk)


@live.slow
@teacher_required
def delete(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form = DeleteClassForm(school_class, posted(request))
    if form.is_valid():
        enrollment.erase_class(school_class)
        messages.success(request, _("The class has been deleted."))
        return redirect("people:classes")
    seats = Seat.objects.filter(player__student__school_class=school_class)
    context = {
        "school_class": school_class,
        "form": form,
        "student_count": school_class.students.count(),
        "game_count": seats.values("table").distinct().count(),
    }
    return render(request, "people/delete_class.html", context)
