"""Someone has clicked a link in a course."""

import secrets
from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import auth, messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from classroom.assignments import opening
from classroom.assignments.purposes import assigned_game_to_resume
from classroom.people import devices
from classroom.people.models import Class, Student
from classroom.practice import session
from games import live
from games.tables.host import Unavailable

from ... import Refused
from .. import handshake, roster
from ..addresses import Tool, is_address
from ..claims import Launch, plain
from ..models import Activity, Course, Platform
from . import choosing
from .pages import framed, link_path, refusal

_HINTS = ("iss", "client_id", "login_hint", "lti_message_hint")
_CANVAS_HINT_LIFETIME = timedelta(minutes=5)
# In the session: the Play button that was last pressed, and where it led.
_PRESSED = "lti_pressed"


@csrf_exempt
def login(request: HttpRequest) -> HttpResponse:
    parameters = (request.POST if request.method == "POST" else request.GET).dict()
    try:
        platform = handshake.find_platform(parameters)
    except Refused as cause:
        return refusal(request, cause)
    tool = Tool.at(request)
    # Browsers give a frame no cookies, so a game needs a window. Choosing a link does not.
    has_window = "window" in parameters or request.headers.get("Sec-Fetch-Dest") == "document"
    if not has_window and parameters.get("target_link_uri") != tool.choose:
        hints = {name: parameters[name] for name in _HINTS if name in parameters}
        translation.activate(translation.get_language_from_request(request))
        # Signed, so that it carries the time at which the button was shown.
        button = signing.dumps(secrets.token_hex(8), salt=__name__)
        url = f"{tool.login}?{urlencode(hints | {'window': button})}"
        return framed(request, "new_window", platform.origins, url=url)
    if button := parameters.get("window", ""):
        # The button's message hint works once, so a second press goes where the first did.
        if destination := request.session.get(_PRESSED, {}).get(button):
            return redirect(destination)
        if platform.kind == Platform.Kind.CANVAS:
            try:
                signing.loads(button, salt=__name__, max_age=_CANVAS_HINT_LIFETIME)
            except signing.BadSignature:
                return refusal(request, _("The button is too old. Reload the page in Canvas."))
    attempt, url = handshake.begin(platform, parameters, tool.launch)
    response = redirect(url)
    response.set_signed_cookie(
        attempt.cookie,
        attempt.nonce,
        max_age=handshake.LIFETIME,
        path=reverse("lti:launch"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@live.slow
@csrf_exempt
@sensitive_post_parameters()
@require_POST
def launch(request: HttpRequest) -> HttpResponse:
    try:
        return _launch(request)
    except Refused as cause:
        return refusal(request, cause)


def _launch(request: HttpRequest) -> HttpResponse:
    if error := request.POST.get("error"):
        raise Refused(_("The platform answered: %(error)s") % {"error": plain(error)})
    sent = {name: request.POST.get(name, "") for name in ("state", "id_token")}
    attempt = handshake.resume(sent["state"])
    platform, claims = attempt.platform, handshake.verify(attempt, sent["id_token"])
    if claims.deep_linking:
        if not claims.is_instructor:
            raise Refused(_("Only the course’s teachers can add links."))
        handshake.use_up(attempt)
        return choosing.begin(request, _save_course(platform, claims), claims)

    if request.get_signed_cookie(attempt.cookie, None) != attempt.nonce:
        if "again" in request.POST:
            raise Refused(_("The launch began in another browser, or cookies are blocked."))
        # A post from another site carries no cookies. The same post from this site's page does.
        translation.activate(translation.get_language_from_request(request))
        fields = sent | {"again": "1"}
        return framed(request, "onward", platform.origins, action=request.path, fields=fields)
    handshake.use_up(attempt)
    if claims.is_instructor:
        response = _as_instructor(request, _save_course(platform, claims), claims)
    elif claims.is_learner:
        response = _as_learner(request, platform, claims)
    else:
        raise Refused(_("Only the course’s own students and teachers can open this."))
    if attempt.button:
        request.session[_PRESSED] = {attempt.button: response["Location"]}
    response.delete_cookie(attempt.cookie, request.path)
    return response


def _as_instructor(request: HttpRequest, course: Course, claims: Launch) -> HttpResponse:
    """A launch signs no teacher in. It only leads to a page, which asks who they are."""
    if not course.school_class:
        return redirect(link_path(course))
    if course.school_class.archived_at:
        ended = _(
            "This course is linked to an archived class. To use it with another, unlink it here "
            "and open Cardinal from the course again."
        )
        messages.warning(request, ended)
        return redirect("lti:course", course.school_class.pk)
    activity = _linked_activity(course, course.school_class, claims)
    # Some platforms say where the roster is only now, and not when the course was linked.
    if course.members_url and not course.learners():
        return redirect("lti:roster", course.school_class.pk)
    if activity:
        return redirect(activity.assignment or course.school_class)
    if claims.activity_key:
        gone = _("That link’s assignment is not in this class. Choose again in %(platform)s.")
        messages.warning(request, gone % {"platform": course.platform})
    return redirect("lti:course", course.school_class.pk)


def _as_learner(request: HttpRequest, platform: Platform, claims: Launch) -> HttpResponse:
    # Whatever comes of it, the device is in a child's hands, and must not stay a teacher's.
    if hasattr(request.user, "teacher"):
        auth.logout(request)
    course = platform.courses.filter(context_id=claims.context.id).first()
    if not (course and course.school_class):
        raise Refused(_("The course is not linked to a class. Its teacher must open this first."))
    # A child who has moved up still gets in by last year's course, but nobody new does.
    is_known = platform.learners.filter(subject=claims.member.subject).exists()
    if course.school_class.archived_at and not is_known:
        raise Refused(_("The course’s class is archived."))
    _save_services(course, claims)
    student = roster.admit(course, course.school_class, claims.member)
    if student.school_class.archived_at or not student.user.is_active:
        raise Refused(_("This child’s class in Cardinal is archived."))
    if request.user != student.user:
        devices.hand_to(request, student.user)
    translation.activate(student.site_language)
    destination = reverse("assignments:home")
    try:
        if activity := _linked_activity(course, course.school_class, claims):
            destination = _way_in(activity, student)
        elif claims.activity_key:
            raise Unavailable(_("That game is not open now."))
    except Unavailable as reason:
        messages.warning(request, str(reason))
    response = devices.remember_class(redirect(destination), student.school_class)
    return devices.remember_student(request, response, student)


def _way_in(activity: Activity, student: Student) -> str:
    """Where the activity's button on Home would lead. Raises `Unavailable`."""
    assignment = activity.assignment
    if assignment is None:
        coming = session.go_on(student)
        return coming.get_absolute_url() if coming else reverse("practice:today")
    if assignment.school_class_id != student.school_class_id:
        raise Unavailable(_("That game is not open now."))
    if assignment.allows_classmates and not assigned_game_to_resume(assignment, student):
        return reverse("live_class:lobby", args=[assignment.pk])
    return opening.start(assignment, student).get_absolute_url()


def _save_course(platform: Platform, claims: Launch) -> Course:
    context = claims.context
    title = plain(context.title or context.label, 200) or plain(context.id, 200)
    course, _new = platform.courses.update_or_create(
        context_id=context.id, defaults={"title": title}
    )
    course.add_instructor(claims.sub)
    _save_services(course, claims)
    return course


def _save_services(course: Course, claims: Launch) -> None:
    """Save what the launch offers. What it leaves out, an earlier one may have said."""
    offered: dict[str, object] = {}
    if claims.roster and is_address(url := claims.roster.context_memberships_url or ""):
        offered["members_url"] = url
    if claims.grades:
        offered["scopes"] = claims.grades.scope
        if is_address(url := claims.grades.lineitems or ""):
            offered["line_items_url"] = url
    if any(value != getattr(course, name) for name, value in offered.items()):
        Course.objects.filter(pk=course.pk).update(**offered)
        course.refresh_from_db(fields=list(offered))


def _linked_activity(course: Course, school_class: Class, claims: Launch) -> Activity | None:
    """What the link leads to. Its column is noted, since a launch may be the first to name it."""
    activity = Activity.find(school_class, claims.activity_key)
    url = claims.grades and claims.grades.lineitem
    if activity and url and is_address(url):
        course.add_column(activity, url)
    return activity
