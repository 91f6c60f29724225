"""A teacher's pages about the course that a class is linked to."""

from datetime import timedelta

from django.contrib import messages
from django.core import signing
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.common.forms import posted
from classroom.people.access import TeacherRequest, own_class, teacher_required
from classroom.people.models import Class
from classroom.people.names import fold
from classroom.rosters.plan import Plan
from classroom.rosters.preview import Preview
from classroom.rosters.reading.roster import Roster
from games import live

from .. import outbox, roster
from ..forms import LinkForm
from ..models import Course
from ..services import PlatformError
from .pages import LINK_SALT, refusal

_LINK_LIFETIME = timedelta(hours=1)
_MOST_SHOWN = 200


@teacher_required
def link(request: TeacherRequest, ticket: str) -> HttpResponse:
    try:
        pk = signing.loads(ticket, salt=LINK_SALT, max_age=_LINK_LIFETIME)
    except signing.BadSignature:
        return refusal(request, _("This page is too old. Open Cardinal from the course again."))
    course = get_object_or_404(Course, pk=pk)
    form = LinkForm(request.teacher, posted(request))
    if not course.school_class_id and form.is_valid():
        school_class = form.cleaned_data["school_class"]
        if course.link(school_class):
            messages.success(
                request, _("This class is now linked to %(course)s.") % {"course": course}
            )
            return redirect("lti:roster" if course.members_url else "lti:course", school_class.pk)
    if request.teacher.classes.filter(lti_course=course).exists():
        return redirect("lti:course", course.school_class_id)
    return render(request, "integrations/lti/link.html", {"course": course, "form": form})


@teacher_required
def show(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class, course = _own_course(request, pk)
    columns = course.columns.select_related("assignment").annotate(
        arrived=Count("scores", filter=Q(scores__arrived_at__isnull=False)),
        waiting=Count("scores", filter=Q(scores__arrived_at__isnull=True)),
    )
    context = {
        "school_class": school_class,
        "course": course,
        "columns": columns.order_by("-pk"),
        "count": course.waiting.count(),
        "scores": course.waiting.select_related("column__assignment", "learner__student")[
            :_MOST_SHOWN
        ],
        "unmatched": school_class.students.exclude(lti_accounts__platform=course.platform),
    }
    return render(request, "integrations/lti/course.html", context)


@live.slow
@teacher_required
def take_roster(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class, course = _own_course(request, pk)
    if not course.members_url:
        messages.error(request, _("The platform does not share this course’s roster."))
        return redirect("lti:course", pk)
    try:
        members = sorted(roster.fetch(course), key=lambda each: fold(each.child.name))
    except PlatformError as error:
        messages.error(request, _("The roster did not come. %(why)s") % {"why": error})
        return redirect("lti:course", pk)
    named = [member for member in members if member.child.given_name]
    listed = Roster([member.child for member in named])
    plan = Plan(request.teacher, listed, school_class, roster.accounts_of(course.platform, named))
    preview = Preview(request, plan)
    if not preview.is_confirmed:
        return preview.render(
            school_class=school_class, course=course, nameless=len(members) - len(named)
        )
    preview.apply({})
    pairs = [(named[row.position], row.student) for row in plan.rows if row.joins and row.student]
    roster.settle(course.platform, school_class, pairs)
    return redirect("lti:course", pk)


@teacher_required
@require_POST
def send_now(request: TeacherRequest, pk: int) -> HttpResponse:
    outbox.hurry(_own_course(request, pk)[1])
    messages.info(request, _("Cardinal is trying again. Reload this page in a moment."))
    return redirect("lti:course", pk)


@teacher_required
@require_POST
def stop(request: TeacherRequest, pk: int, column_pk: int) -> HttpResponse:
    get_object_or_404(_own_course(request, pk)[1].columns, pk=column_pk).delete()
    return redirect("lti:course", pk)


@teacher_required
@require_POST
def unlink(request: TeacherRequest, pk: int) -> HttpResponse:
    _own_course(request, pk)[1].unlink()
    messages.success(request, _("The course is no longer linked."))
    return redirect("people:class-settings", pk)


def _own_course(request: TeacherRequest, pk: int) -> tuple[Class, Course]:
    school_class = own_class(request, pk)
    return school_class, get_object_or_404(Course, school_class=school_class)
