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
from classroom.people.names import fold
from classroom.rosters.plan import Plan
from classroom.rosters.preview import Preview
from classroom.rosters.reading.roster import Roster
from games import live

from .. import restored, roster
from ..forms import LinkForm
from ..models import Course, PlatformError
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
            done = _("This class is now linked to %(course)s.")
            messages.success(request, done % {"course": course})
            return redirect("lti:roster" if course.members_url else "lti:course", school_class.pk)
    if request.teacher.classes.filter(lti_course=course).exists():
        return redirect("lti:course", course.school_class_id)
    return render(request, "integrations/lti/link.html", {"course": course, "form": form})


@teacher_required
def show(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    course = get_object_or_404(Course, school_class=school_class)
    columns = course.columns.select_related("assignment").annotate(
        arrived=Count("scores", filter=Q(scores__arrived_at__isnull=False)),
        waiting=Count("scores", filter=Q(scores__arrived_at__isnull=True)),
    )
    scores = course.waiting.select_related("column__assignment", "learner__student")
    context = {
        "school_class": school_class,
        "course": course,
        "columns": columns.order_by("-pk"),
        "count": course.waiting.count(),
        "scores": scores[:_MOST_SHOWN],
        "unmatched": school_class.students.exclude(lti_accounts__platform=course.platform),
    }
    return render(request, "integrations/lti/course.html", context)


@live.slow
@teacher_required
def take_roster(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    course = get_object_or_404(Course, school_class=school_class)
    if not course.members_url:
        messages.error(request, _("The platform does not share this course’s roster."))
        return redirect("lti:course", pk)
    try:
        members = sorted(roster.fetch(course), key=lambda member: fold(member.child.name))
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
    roster.assign_accounts(course.platform, school_class, pairs)
    return redirect("lti:course", pk)


@teacher_required
@require_POST
def send_now(request: TeacherRequest, pk: int) -> HttpResponse:
    _own_course(request, pk).retry_now()
    messages.info(request, _("Cardinal is trying again. Reload this page in a moment."))
    return redirect("lti:course", pk)


@teacher_required
@require_POST
def send_anyway(request: TeacherRequest, pk: int) -> HttpResponse:
    restored.send_anyway(_own_course(request, pk))
    messages.info(request, _("Cardinal is sending them. Reload this page in a moment."))
    return redirect("lti:course", pk)


@teacher_required
@require_POST
def stop(request: TeacherRequest, pk: int, column_pk: int) -> HttpResponse:
    """Stop sending scores to one column."""
    get_object_or_404(_own_course(request, pk).columns, pk=column_pk).delete()
    return redirect("lti:course", pk)


@teacher_required
@require_POST
def unlink(request: TeacherRequest, pk: int) -> HttpResponse:
    _own_course(request, pk).unlink()
    messages.success(request, _("The course is no longer linked."))
    return redirect("people:class-settings", pk)


def _own_course(request: TeacherRequest, pk: int) -> Course:
    return get_object_or_404(Course, school_class=own_class(request, pk))
