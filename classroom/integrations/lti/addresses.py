"""Cardinal's addresses as a tool, and which addresses a platform may have."""

import json
from typing import NamedTuple
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.people.links import site_url

from .claims import COLUMN_SCOPES, RESULT_SCOPE, ROSTER_SCOPE, SCORE_SCOPE

LONGEST = 1000
_THIS_MACHINE = ("localhost", "127.0.0.1")


def validate_address(url: str) -> None:
    """Names, scores and tokens travel to it, so only this machine may do without HTTPS."""
    URLValidator(["http", "https"])(url)
    parts = urlsplit(url)
    if parts.username is not None or len(url) > LONGEST or "\0" in url:
        raise ValidationError(URLValidator.message)
    if parts.scheme != "https" and parts.hostname not in _THIS_MACHINE:
        raise ValidationError(_("The address must start with https://."))


def is_address(url: str) -> bool:
    try:
        validate_address(url)
    except ValidationError:
        return False
    return True


def origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


class Tool(NamedTuple):
    """Cardinal's own addresses."""

    login: str
    launch: str
    choose: str
    keys: str

    @classmethod
    def at(cls, request: HttpRequest) -> "Tool":
        return cls(*(site_url(request, reverse(f"lti:{name}")) for name in cls._fields))

    @property
    def canvas_json(self) -> str:
        choosing = {"message_type": "LtiDeepLinkingRequest", "target_link_uri": self.choose}
        opening = {"message_type": "LtiResourceLinkRequest", "target_link_uri": self.launch}
        placements = [
            {"placement": "assignment_selection", "selection_height": 600, **choosing},
            {"placement": "link_selection", "selection_height": 600, **choosing},
            {"placement": "course_navigation", "windowTarget": "_blank", **opening},
        ]
        canvas = {
            "platform": "canvas.instructure.com",
            "domain": urlsplit(self.launch).netloc,
            "privacy_level": "public",
            "settings": {"text": "Cardinal", "placements": placements},
        }
        configuration = {
            "title": "Cardinal",
            "description": "Card games for practicing arithmetic",
            "oidc_initiation_url": self.login,
            "target_link_uri": self.launch,
            "public_jwk_url": self.keys,
            "scopes": [SCORE_SCOPE, RESULT_SCOPE, COLUMN_SCOPES[0], ROSTER_SCOPE],
            "extensions": [canvas],
        }
        return json.dumps(configuration, indent=2)
