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

from classroom.people import devices
from classroom.people.models import Class
from games import live
from games.tables.host import Unavailable

from .. import activities, handshake, outbox, roster, services
from ..activities import Activity
from ..addresses import is_address
from ..claims import Launch, Member, plain
from ..handshake import Refused
from ..models import Course, Platform
from ..products import Tool
from . import choosing
from .pages import framed, link_path, refusal

_HINTS = ("iss", "client_id", "login_hint", "lti_message_hint")
_CANVAS_HINT_LIFETIME = timedelta(minutes=5)
# In the session: the Play button that was last pressed, and where it led.
_PRESSED = "lti_pressed"


@csrf_exempt
def login(request: HttpRequest) -> HttpResponse:
    asked = (request.POST if request.method == "POST" else request.GET).dict()
    try:
        platform = handshake.find_platform(asked)
    except Refused as cause:
        return refusal(request, cause)
    tool = Tool.at(request)
    # Browsers keep cookies from frames, so a game needs a window. Choosing a link does not.
    has_window = "window" in asked or request.headers.get("Sec-Fetch-Dest") == "document"
    if not has_window and asked.get("target_link_uri") != tool.choose:
        hints = {name: asked[name] for name in _HINTS if name in asked}
        translation.activate(translation.get_language_from_request(request))
        button = signing.dumps(secrets.token_hex(8), salt=__name__)
        url = f"{tool.login}?{urlencode(hints | {'window': button})}"
        return framed(request, "new_window", platform.origins, url=url)
    if button := asked.get("window", ""):
        # The button's message hint works once, so a second press goes where the first did.
        if destination := request.session.get(_PRESSED, {}).get(button):
            return redirect(destination)
        if platform.kind == Platform.Kind.CANVAS:
            try:
                signing.loads(button, salt=__name__, max_age=_CANVAS_HINT_LIFETIME)
            except signing.BadSignature:
                return refusal(request, _("The button is too old. Reload the page in Canvas."))
    attempt, url = handshake.begin(platform, asked, tool.launch)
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
    platform, message = attempt.platform, handshake.verify(attempt, sent["id_token"])
    if message.deep_linking:
        if not message.is_instructor:
            raise Refused(_("Only the course’s teachers can add links."))
        handshake.spend(attempt)
        return choosing.begin(request, _course(platform, message), message)

    if request.get_signed_cookie(attempt.cookie, None) != attempt.nonce:
        if "again" in request.POST:
            raise Refused(_("The launch began in another browser, or cookies are blocked."))
        # A post from another site carries no cookies. The same post from this site's page does.
        translation.activate(translation.get_language_from_request(request))
        fields = sent | {"again": "1"}
        return framed(request, "onward", platform.origins, action=request.path, fields=fields)
    handshake.spend(attempt)
    if message.is_instructor:
        response = _as_instructor(request, _course(platform, message), message)
    elif message.is_learner:
        response = _as_learner(request, platform, message)
    else:
        raise Refused(_("Only the course’s own students and teachers can open this."))
    if attempt.button:
        request.session[_PRESSED] = {attempt.button: response["Location"]}
    response.delete_cookie(attempt.cookie, request.path)
    return response


def _as_instructor(request: HttpRequest, course: Course, message: Launch) -> HttpResponse:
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
    activity = _activity(course, course.school_class, message)
    # Some platforms say where the roster is only now, and not when the course was linked.
    if course.members_url and not outbox.learners_of(course):
        return redirect("lti:roster", course.school_class.pk)
    if activity:
        return redirect(activity.assignment or course.school_class)
    if message.activity:
        gone = _("That link’s assignment is not in this class. Choose again in %(platform)s.")
        messages.warning(request, gone % {"platform": course.platform})
    return redirect("lti:course", course.school_class.pk)


def _as_learner(request: HttpRequest, platform: Platform, message: Launch) -> HttpResponse:
    # Whatever comes of it, the device is in a child's hands, and must not stay a teacher's.
    if hasattr(request.user, "teacher"):
        auth.logout(request)
    course = platform.courses.filter(context_id=message.context.id).first()
    if not (course and course.school_class):
        raise Refused(_("The course is not linked to a class. Its teacher must open this first."))
    # A child who has moved up still gets in by last year's course, but nobody new does.
    is_known = platform.learners.filter(subject=message.member.subject).exists()
    if course.school_class.archived_at and not is_known:
        raise Refused(_("The course’s class is archived."))
    _note_services(course, message)
    if not is_known:
        _check_is_a_child(course, message.member)
    student = roster.admit(platform, course.school_class, message.member)
    if student.school_class.archived_at or not student.user.is_active:
        raise Refused(_("This child’s class in Cardinal is archived."))
    if request.user != student.user:
        devices.hand_to(request, student.user)
    translation.activate(student.site_language)
    destination = reverse("assignments:home")
    try:
        if activity := _activity(course, course.school_class, message):
            destination = activity.way_in(student)
        elif message.activity:
            raise Unavailable(_("That game is not open now."))
    except Unavailable as reason:
        messages.warning(request, str(reason))
    response = devices.remember_class(redirect(destination), student.school_class)
    return devices.remember_student(request, response, student)


def _check_is_a_child(course: Course, member: Member) -> None:
    """A teacher can launch as a learner, as with Moodle's "Switch role to". The roster knows."""
    if member.teaches or member.subject in course.instructors:
        raise Refused(_("This account teaches in the course, so it is not added as a child."))
    if not course.members_url:
        return
    try:
        with services.connect(course.platform) as platform:
            members = platform.members(course)
    except services.PlatformError as error:
        if error.is_refusal:  # It shares no roster after all.
            return
        raise Refused(_("The roster did not come. %(why)s") % {"why": error}) from None
    if not any(listed.subject == member.subject and listed.is_enrolled for listed in members):
        raise Refused(_("The course’s roster does not have this account as a student."))


def _course(platform: Platform, message: Launch) -> Course:
    context = message.context
    title = plain(context.title or context.label, 200) or plain(context.id, 200)
    course, _new = platform.courses.update_or_create(
        context_id=context.id, defaults={"title": title}
    )
    course.add_instructor(message.sub)
    _note_services(course, message)
    return course


def _note_services(course: Course, message: Launch) -> None:
    """What one launch leaves out, an earlier one may have said."""
    roster_url = message.roster and message.roster.context_memberships_url
    urls = {
        "members_url": roster_url,
        "line_items_url": message.grades and message.grades.lineitems,
    }
    offered: dict[str, object] = {
        name: url for name, url in urls.items() if url and is_address(url)
    }
    if message.grades:
        offered["scopes"] = message.grades.scope
    if news := {name: value for name, value in offered.items() if value != getattr(course, name)}:
        Course.objects.filter(pk=course.pk).update(**news)
        course.refresh_from_db(fields=list(news))


def _activity(course: Course, school_class: Class, message: Launch) -> Activity | None:
    activity = activities.find(school_class, message.activity)
    url = message.grades and message.grades.lineitem
    if activity and url and is_address(url):
        course.add_column(activity, url)
    return activity
