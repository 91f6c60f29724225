"""What each kind of platform is known to have, and to want."""

import json
from typing import NamedTuple
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import reverse

from classroom.people.links import site_url

from .models import Platform
from .services import COLUMN_SCOPES, RESULT_SCOPE, ROSTER_SCOPE, SCORE_SCOPE

_CANVAS = "https://sso.canvaslms.com"
_SCHOOLOGY = "https://lti-service.svc.schoology.com/lti-service"
ENDPOINTS = ("issuer", "login_url", "token_url", "keys_url")


def usual_endpoints(kind: str, address: str) -> dict[str, str]:
    site = address.rstrip("/")
    usual: dict[str, tuple[str, ...]] = {
        Platform.Kind.CANVAS: (
            "https://canvas.instructure.com",
            f"{_CANVAS}/api/lti/authorize_redirect",
            f"{_CANVAS}/login/oauth2/token",
            f"{_CANVAS}/api/lti/security/jwks",
        ),
        Platform.Kind.MOODLE: (
            site,
            f"{site}/mod/lti/auth.php",
            f"{site}/mod/lti/token.php",
            f"{site}/mod/lti/certs.php",
        ),
        Platform.Kind.SCHOOLOGY: (
            "https://schoology.schoology.com",
            f"{_SCHOOLOGY}/authorize-redirect",
            f"{_SCHOOLOGY}/access-token",
            f"{_SCHOOLOGY}/.well-known/jwks",
        ),
    }
    return dict(zip(ENDPOINTS, usual.get(kind, ()), strict=False))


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
