"""Deep linking: an instructor chooses what a new link leads to, inside the platform's own dialog.

A signed ticket in the page stands in for the sign-in that a frame cannot have. It shows the titles
of the class's assignments, and nothing about a child.
"""

import secrets
from datetime import timedelta
from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from classroom.practice.models import PracticePlan
from games import live

from ... import Refused
from ..addresses import Tool, is_address, origin
from ..claims import Launch
from ..models import Activity, Course
from .pages import framed, link_path, refusal

_LIFETIME = timedelta(hours=1)
_CLAIMS = "https://purl.imsglobal.org/spec/lti-dl/claim/"


def begin(request: HttpRequest, course: Course, claims: Launch) -> HttpResponse:
    asked = claims.deep_linking
    if not (asked and is_address(asked.deep_link_return_url)):
        raise Refused(_("The platform gave an address that is not HTTPS."))
    terms = [course.pk, claims.deployment_id, asked.deep_link_return_url, asked.data]
    return _offer(request, course, signing.dumps(terms, salt=__name__), asked.deep_link_return_url)


@live.slow
@csrf_exempt
@sensitive_post_parameters()
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    ticket = request.POST.get("ticket", "")
    try:
        pk, deployment_id, return_url, data = signing.loads(
            ticket, salt=__name__, max_age=_LIFETIME
        )
        course = Course.objects.get(pk=pk)
    except (signing.BadSignature, Course.DoesNotExist):
        return refusal(request, _("This page is too old. Close it and add the link again."))
    key = request.POST.get("activity", "")
    activity = course.school_class and Activity.find(course.school_class, key)
    if not activity:
        return _offer(request, course, ticket, return_url)
    course.add_column(activity)

    from pylti1p3.deep_link import DeepLink

    from ..connection import registration

    link = DeepLink(registration(course.platform), deployment_id, {"data": data})
    reply = link.get_message_jwt([])
    # The library's items cannot ask for a window, and its nonce holds the server's MAC address.
    reply |= {f"{_CLAIMS}content_items": [_item(request, activity)], "nonce": secrets.token_hex()}
    if data is None:
        del reply[f"{_CLAIMS}data"]
    fields = {"JWT": link.encode_jwt(reply)}  # type: ignore[no-untyped-call]
    return framed(request, "onward", _origins(course, return_url), action=return_url, fields=fields)


def _offer(request: HttpRequest, course: Course, ticket: str, return_url: str) -> HttpResponse:
    context: dict[str, Any] = {"course": course, "ticket": ticket}
    if school_class := course.school_class:
        timezone.activate(school_class.zone)
        practices = PracticePlan.objects.filter(school_class=school_class, is_on=True).exists()
        newest_first = school_class.assignments.filter(closed_at=None).reverse()
        context["activities"] = [*([Activity()] if practices else []), *map(Activity, newest_first)]
    else:
        context["link_path"] = link_path(course)
    return framed(request, "choose", _origins(course, return_url), **context)


def _origins(course: Course, return_url: str) -> list[str]:
    return sorted({*course.platform.origins, origin(return_url)})


def _item(request: HttpRequest, activity: Activity) -> dict[str, object]:
    item: dict[str, object] = {
        "type": "ltiResourceLink",
        "title": activity.title,
        "url": Tool.at(request).launch,
        "custom": {"activity": activity.key},
        "lineItem": {"label": activity.title, "scoreMaximum": 100, "resourceId": activity.key},
        "window": {"targetName": "_blank"},
    }
    if due_at := activity.assignment and activity.assignment.due_at:
        item["submission"] = {"endDateTime": due_at.isoformat(timespec="seconds")}
    return item
