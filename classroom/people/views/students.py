from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.common.forms import editing, posted
from games import live
from games.tables.http import next_path

from .. import enrollment
from ..access import TeacherRequest, own_class, own_student, substitute_allowed, teacher_required
from ..forms import MoveForm, StudentForm
from ..models import Student


@live.slow
@teacher_required
def list_students(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    context = {
        "school_class": school_class,
        "students": school_class.students.prefetch_related("groups").by_short_name(),
        "groups": school_class.groups.annotate(size=Count("students")).order_by("name"),
    }
    return render(request, "people/students.html", context)


@teacher_required
def manage(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    with editing(request, student.school_class):
        # The form gets a copy, so that a refused name does not become the page's heading.
        form = StudentForm(posted(request), instance=get_object_or_404(Student, pk=pk))
        if form.is_valid():
            enrollment.save_details(form.instance, form.changed_data)
            messages.success(request, _("The changes have been saved."))
            return redirect("people:student", pk)
    context = {
        "school_class": student.school_class,
        "student": student,
        "form": form,
        "move_form": MoveForm(request.teacher, student),
    }
    return render(request, "people/student.html", context)


@substitute_allowed
@require_POST
def unlock(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    student.unlock()
    messages.success(request, _("Unlocked. The child can try again now."))
    if back := next_path(request):
        return redirect(back)
    return redirect("people:students", student.school_class_id)


@live.slow
@teacher_required
@require_POST
def reset_sign_in(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    Student.objects.filter(pk=pk).call_in_answers()
    enrollment.reset_sign_in(student)
    messages.success(request, _("The old card no longer works. Print the new one."))
    return redirect("people:student", pk)


@live.slow
@teacher_required
@require_POST
def move(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    form = MoveForm(request.teacher, student, request.POST)
    if form.is_valid():
        Student.objects.filter(pk=pk).call_in_answers()
        enrollment.move(student, form.cleaned_data["school_class"])
        messages.success(request, _("Moved. Print a new card, which has this class’s code."))
    else:
        messages.error(request, _("Choose another of your classes."))
    return redirect("people:student", pk)


@live.slow
@teacher_required
def delete(request: TeacherRequest, pk: int) -> HttpResponse:
    student = own_student(request, pk)
    if request.method == "POST":
        enrollment.erase_student(student)
        messages.success(request, _("The child’s name and work have been deleted."))
        return redirect("people:students", student.school_class_id)
    context = {
        "school_class": student.school_class,
        "student": student,
        "game_count": student.user.seats.count(),
    }
    return render(request, "people/delete_student.html", context)
