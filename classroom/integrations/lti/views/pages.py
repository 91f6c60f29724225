"""Pages that a platform shows in a frame or posts to. They get no cookies, and need none."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from csp.constants import HEADER
from csp.utils import build_policy
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation

from ..models import Course

LINK_SALT = "lti.link"


def framed(
    request: HttpRequest, template: str, origins: Sequence[str], **context: Any
) -> HttpResponse:
    """A page that these origins may frame, and whose forms may go to them."""
    response = render(request, f"integrations/lti/{template}.html", context)
    policy = {"frame-ancestors": list(origins), "form-action": ["'self'", *origins]}
    response[HEADER] = build_policy(replace=policy)
    vars(response).update(xframe_options_exempt=True)
    return response


def refusal(request: HttpRequest, cause: object) -> HttpResponse:
    """It may be framed by anyone, since a wrong set-up is just when the cause must be seen."""
    translation.activate(translation.get_language_from_request(request))
    response = framed(request, "refused", ["*"], cause=cause)
    response.status_code = HTTPStatus.BAD_REQUEST
    return response


def link_path(course: Course) -> str:
    """Shown only to the course's instructors. Having it is what lets a teacher link the course."""
    return reverse("lti:link", args=[signing.dumps(course.pk, salt=LINK_SALT)])
