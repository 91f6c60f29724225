"""Every request that Cardinal makes of a platform.

The libraries take 15 MB in each process, so here and in the modules around this one they are
imported only by the functions that use them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from .models import Platform

if TYPE_CHECKING:
    import requests

    from .connection import Connection

_AGS = "https://purl.imsglobal.org/spec/lti-ags/scope/"
SCORE_SCOPE = f"{_AGS}score"
RESULT_SCOPE = f"{_AGS}result.readonly"
COLUMN_SCOPES = (f"{_AGS}lineitem.readonly", f"{_AGS}lineitem")
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"

_NOT_NOW = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class PlatformError(Exception):
    """A request came to nothing. The message says why, and holds nothing that the platform sent."""

    def __init__(self, message: str, status: int = 0, retry_after: int = 0) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after

    @property
    def is_refusal(self) -> bool:
        """Whether the platform is working, and objects to this request alone."""
        return 400 <= self.status < 500 and self.status not in _NOT_NOW


@contextmanager
def connect(platform: Platform) -> Iterator["Connection"]:
    from .connection import Connection, Session

    with Session() as session, plain_errors(platform.token_url):
        yield Connection(platform, session)


def fetch_keys(platform: Platform) -> dict[str, Any]:
    """The platform's key set, which holds at least one key that can be used."""
    import jwt

    from .connection import Session

    with Session() as session, plain_errors(platform.keys_url):
        response = session.get(platform.keys_url)
        if not response.ok:
            raise answered(response)
        key_set: dict[str, Any] = response.json()
        jwt.PyJWKSet.from_dict(key_set)
        return key_set


@contextmanager
def plain_errors(url: str) -> Iterator[None]:
    """Whatever goes wrong in talking to this host becomes a `PlatformError`."""
    import jwt
    import requests
    from pylti1p3.exception import LtiException, LtiServiceException

    host = {"host": urlsplit(url).netloc}
    try:
        yield
    except LtiServiceException as error:
        raise answered(error.response) from error
    except requests.exceptions.SSLError as error:
        raise PlatformError(_("The certificate of %(host)s is not trusted.") % host) from error
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        LtiException,
        jwt.PyJWTError,
    ) as error:
        raise PlatformError(_("The answer from %(host)s is not LTI 1.3.") % host) from error
    except requests.RequestException as error:
        raise PlatformError(_("%(host)s did not answer.") % host) from error


def answered(response: "requests.Response") -> PlatformError:
    status, wait = response.status_code, response.headers.get("Retry-After", "")
    words = {"host": urlsplit(response.url).netloc, "status": status}
    message = _("%(host)s answered with HTTP %(status)s.") % words
    return PlatformError(message, status, int(wait[:6]) if wait.isdecimal() else 0)
