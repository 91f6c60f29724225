"""Every request that Cardinal makes of a platform. Whatever goes wrong is a `PlatformError`.

Importing this loads the libraries, so modules that the routes load do so inside a function.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin, urlsplit

import jwt
import msgspec
import requests
from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import gettext as _
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector, TServiceConnectorResponse

from games.tables.scores import rounded

from . import keys
from .addresses import is_address, origin
from .claims import COLUMN_SCOPES, RESULT_SCOPE, SCORE_SCOPE, Cell, Member
from .models import Column, Course, Platform, PlatformError, Score

_TIMEOUT_SECONDS = (4, 10)  # to connect, and between bytes
_MOST_PAGES = 200
# A token is dropped this long before its end, so that it does not run out on the way.
_TOKEN_MARGIN_SECONDS = 30
# What the libraries raise on an answer that lacks a part, or has another shape.
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, LtiException, jwt.PyJWTError)
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"


@contextmanager
def connect(platform: Platform) -> Iterator["Connection"]:
    with _Session() as session:
        yield Connection(platform, session)


def fetch_keys(platform: Platform) -> dict[str, Any]:
    """The platform's key set, which holds at least one key that can be used."""
    with _Session() as session, _plain_errors(platform.keys_url):
        response = session.get(platform.keys_url)
        if not response.ok:
            raise _http_error(response)
        key_set: dict[str, Any] = response.json()
        jwt.PyJWKSet.from_dict(key_set)
        return key_set


def registration(platform: Platform) -> Registration:
    """The platform and Cardinal's key, as the library takes them."""
    key = keys.current()
    found = Registration().set_issuer(platform.issuer).set_client_id(platform.client_id)
    found.set_auth_token_url(platform.token_url)
    return found.set_tool_private_key(key.private_pem).set_tool_public_key(key.public_pem)


class _Session(requests.Session):
    def request(self, method: Any, url: Any, *args: Any, **kwargs: Any) -> requests.Response:
        if not is_address(url):
            raise PlatformError(_("The platform gave an address that is not HTTPS."))
        # A redirect would turn a score into a GET, whose success would pass for its arrival.
        kwargs |= {"timeout": _TIMEOUT_SECONDS, "allow_redirects": False}
        response = super().request(method, url, *args, **kwargs)
        if response.is_redirect:
            raise _http_error(response)
        return response


class Connection(ServiceConnector):
    """The library's connector, with tokens that are kept and renewed, and bounded paging."""

    def __init__(self, platform: Platform, session: requests.Session) -> None:
        super().__init__(registration(platform), session)
        self._platform = platform
        self._pages = 0

    def members(self, course: Course) -> list[Member]:
        endpoint: Any = {"context_memberships_url": course.members_url}
        with _plain_errors(course.members_url):
            listed = NamesRolesProvisioningService(self, endpoint).get_members()
            return msgspec.convert(listed, list[Member])

    def column_keys(self, course: Course) -> dict[str, str]:
        """The key that Cardinal gave each column, by its address. Empty if that is not shared."""
        scopes = [scope for scope in COLUMN_SCOPES if scope in course.scopes][:1]
        endpoint: Any = {"scope": scopes, "lineitems": course.line_items_url}
        if scopes and course.line_items_url:
            with _unless_refused(), _plain_errors(course.line_items_url):
                return {
                    column["id"]: str(column.get("resourceId"))
                    for column in AssignmentsGradesService(self, endpoint).get_lineitems()
                    if is_address(column["id"])
                }
        return {}

    def scores_in(self, course: Course, column: Column) -> dict[str, int] | None:
        """What the platform holds, out of 100, by account. None if that is not shared."""
        endpoint: Any = {"scope": [RESULT_SCOPE], "lineitem": column.url}
        if RESULT_SCOPE in course.scopes:
            with _unless_refused(), _plain_errors(column.url):
                cells = list(AssignmentsGradesService(self, endpoint).get_grades())
                return {
                    str(cell.user_id): rounded(100 * cell.result_score / (cell.result_maximum or 1))
                    for cell in msgspec.convert(cells, list[Cell], strict=False)
                    if cell.result_score is not None
                }
        return None

    def send(self, score: Score) -> None:
        is_new = bool(score.finished_at) and not score.is_submitted
        try:
            self._post(score, is_new)
        except PlatformError as error:
            if not (is_new and error.status == HTTPStatus.UNPROCESSABLE_ENTITY):
                raise
            # With no attempts left, Canvas refuses a submission but still takes its score.
            self._post(score, is_new=False)

    def _post(self, score: Score, is_new: bool) -> None:
        grade = Grade().set_user_id(score.learner.subject)
        stamp = timezone.now() if score.refusal == Score.CONFLICT else score.changed_at
        grade.set_timestamp(stamp.isoformat(timespec="milliseconds"))
        # Unless told otherwise, Canvas takes every score for work that was handed in just now.
        grade.set_extra_claims({_CANVAS_SUBMISSION: {"new_submission": is_new}})
        if score.finished_at:
            grade.set_submitted_at(score.finished_at.isoformat(timespec="milliseconds"))
        if score.value is None:
            grade.set_activity_progress("Initialized").set_grading_progress("NotReady")
        else:
            grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
            grade.set_score_given(score.value).set_score_maximum(100)
        if score.comment:
            grade.set_comment(score.comment)
        endpoint: Any = {"scope": [SCORE_SCOPE], "lineitem": score.column.url}
        with _plain_errors(score.column.url):
            AssignmentsGradesService(self, endpoint).put_grade(grade)

    def make_service_request(
        self, scopes: Sequence[str], url: str, **options: Any
    ) -> TServiceConnectorResponse:
        try:
            reply = super().make_service_request(scopes, url, **options)
        except LtiServiceException as error:
            if error.response.status_code != HTTPStatus.UNAUTHORIZED:
                raise
            self.forget_token(scopes)
            reply = super().make_service_request(scopes, url, **options)
        # The library finds the next page only where `rel` is quoted and comes first.
        links = requests.Response()
        links.headers.update(reply["headers"])
        if next_page := links.links.get("next", {}).get("url"):
            next_page, self._pages = urljoin(url, next_page), self._pages + 1
            if origin(next_page) not in self._platform.on_each_host(origin(url)):
                raise PlatformError(_("The platform’s list goes on at another host."))
            if self._pages >= _MOST_PAGES:
                raise PlatformError(_("The platform’s list does not end."))
        else:
            self._pages = 0
        reply["next_page_url"] = next_page
        return reply

    def get_access_token(self, scopes: Sequence[str]) -> str:
        try:
            with _plain_errors(self._platform.token_url):
                return super().get_access_token(scopes)
        except PlatformError as error:
            if 400 <= error.status < 500 and error.status != HTTPStatus.TOO_MANY_REQUESTS:
                advice = _(
                    "The platform would not give Cardinal access (HTTP %(status)s). Check the "
                    "client ID, that its services are on, and that it can reach Cardinal’s keys."
                )
                raise PlatformError(advice % {"status": error.status}) from error
            # Without its status, which says nothing about the request that needed the token.
            raise PlatformError(str(error), retry_after=error.retry_after) from error

    def forget_token(self, scopes: Sequence[str]) -> None:
        cache.delete(self._scope_key(scopes))

    def _scope_key(self, scopes: Any) -> str:
        terms = (self._platform.token_url, self._platform.client_id, sorted(scopes))
        return "lti-token:" + sha256(ascii(terms).encode()).hexdigest()

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token: str | None = cache.get(scope_key)
        return token

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        cache.set(scope_key, access_token, float(expires_in or 0) - _TOKEN_MARGIN_SECONDS)


@contextmanager
def _unless_refused() -> Iterator[None]:
    """Go on after the block if the platform refuses its request. An outage is still raised."""
    try:
        yield
    except PlatformError as error:
        if not error.is_refusal:
            raise


@contextmanager
def _plain_errors(url: str) -> Iterator[None]:
    host = {"host": urlsplit(url).netloc}
    try:
        yield
    except LtiServiceException as error:
        raise _http_error(error.response) from error
    except requests.exceptions.SSLError as error:
        raise PlatformError(_("The certificate of %(host)s is not trusted.") % host) from error
    except _MALFORMED as error:
        raise PlatformError(_("The answer from %(host)s is not LTI 1.3.") % host) from error
    except requests.RequestException as error:
        raise PlatformError(_("%(host)s did not answer.") % host) from error


def _http_error(response: requests.Response) -> PlatformError:
    status, wait = response.status_code, response.headers.get("Retry-After", "")
    words = {"host": urlsplit(response.url).netloc, "status": status}
    message = _("%(host)s answered with HTTP %(status)s.") % words
    return PlatformError(message, status, int(wait[:6]) if wait.isdecimal() else 0)
