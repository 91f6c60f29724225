"""The class's first page: who has practiced, who needs the teacher, and which groups to pull."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.activities.checks.growth import is_class_check_due
from classroom.learning.portrait import portraits_of
from classroom.people.access import TeacherRequest, follows_class, own_class, teacher_required
from classroom.people.models import Class
from games import live

from ..groups import groups_to_pull
from ..roll import roll_of


@live.slow
@require_safe
@teacher_required
def show(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    feed = live.follow([school_class.activity_topic])
    students = school_class.students.by_short_name()
    children = portraits_of(students)
    groups = groups_to_pull(children)
    pulled = {pk for group in groups for pk in group.ids}
    context = {
        "school_class": school_class,
        "students": students,
        "feed": feed,
        "roll": roll_of(school_class),
        "has_played": any(child.has_evidence for child in children),
        "groups": groups,
        "others": [one.student for one in children if one.need and one.student.pk not in pulled],
        "is_check_due": is_class_check_due(students, school_class.today),
    }
    return render(request, "reports/today.html", context)


@live.slow
@require_safe
@follows_class
def roll(request: TeacherRequest, school_class: Class, feed: live.Feed) -> HttpResponse:
    context = {"school_class": school_class, "feed": feed, "roll": roll_of(school_class)}
    return render(request, "reports/_roll.html", context)
