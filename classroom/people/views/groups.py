from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.common.forms import editing, posted

from ..access import TeacherRequest, own_class, own_group, teacher_required
from ..forms import GroupForm
from ..models import Group


@teacher_required
def create(request: TeacherRequest, pk: int) -> HttpResponse:
    return _edit_or_create(request, Group(school_class=own_class(request, pk)))


@teacher_required
def edit(request: TeacherRequest, pk: int) -> HttpResponse:
    return _edit_or_create(request, own_group(request, pk))


@teacher_required
@require_POST
def delete(request: TeacherRequest, pk: int) -> HttpResponse:
    group = own_group(request, pk)
    group.delete()
    messages.success(request, _("The group is gone. Its students are still in the class."))
    return redirect("people:students", group.school_class_id)


def _edit_or_create(request: TeacherRequest, group: Group) -> HttpResponse:
    # Locks the class too, or two teachers could both find the name free.
    with editing(request, group.school_class, group):
        form = GroupForm(group, posted(request))
        if form.is_valid():
            form.save()
            messages.success(request, _("The group has been saved."))
            return redirect("people:students", group.school_class_id)
    context = {"school_class": group.school_class, "group": group, "form": form}
    return render(request, "people/group.html", context)
