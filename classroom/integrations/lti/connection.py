"""What `services` builds on the libraries. Only it imports this, when first it is needed."""

from collections.abc import Sequence
from hashlib import sha256
from http import HTTPStatus
from typing import Any
from urllib.parse import urljoin

import msgspec
import requests
from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import gettext as _
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.service_connector import ServiceConnector, TServiceConnectorResponse

from games.tables.scores import rounded

from . import keys
from .addresses import is_address, origin
from .claims import Cell, Member
from .models import Column, Course, Platform, Score
from .services import COLUMN_SCOPES, RESULT_SCOPE, SCORE_SCOPE, PlatformError, answered

_TIMEOUT_SECONDS = (4, 10)  # to connect, and between bytes
_MOST_PAGES = 200
# A token is dropped this long before its end, so that it does not run out on the way.
_TOKEN_MARGIN_SECONDS = 30
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"


class Session(requests.Session):
    def request(self, method: Any, url: Any, *args: Any, **kwargs: Any) -> requests.Response:
        if not is_address(url):
            raise PlatformError(_("The platform gave an address that is not HTTPS."))
        # A redirect would turn a score into a GET, whose success would pass for its arrival.
        kwargs |= {"timeout": _TIMEOUT_SECONDS, "allow_redirects": False}
        response = super().request(method, url, *args, **kwargs)
        if response.is_redirect:
            raise answered(response)
        return response


class Connection(ServiceConnector):
    """The library's connector, with tokens that are kept and renewed, and bounded paging."""

    def __init__(self, platform: Platform, session: requests.Session) -> None:
        super().__init__(keys.registration(platform), session)
        self._platform = platform
        self._client = (platform.token_url, platform.client_id)
        self._pages = 0

    def members(self, course: Course) -> list[Member]:
        service = NamesRolesProvisioningService(
            self, {"context_memberships_url": course.members_url}
        )
        members = msgspec.convert(service.get_members(), list[Member])
        # Moodle lists a non-editing teacher as a learner, though they launch as an instructor.
        return [member for member in members if member.subject not in course.instructors]

    def column_keys(self, course: Course) -> dict[str, str]:
        """The key that Cardinal gave each of the course's columns, by the column's address."""
        scopes: Any = [scope for scope in COLUMN_SCOPES if scope in course.scopes][:1]
        if not (scopes and course.line_items_url):
            return {}
        service = AssignmentsGradesService(
            self, {"scope": scopes, "lineitems": course.line_items_url}
        )
        return {
            column["id"]: str(column.get("resourceId"))
            for column in service.get_lineitems()
            if is_address(column["id"])
        }

    def scores_in(self, column: Column) -> dict[str, int]:
        """What the platform holds, out of 100, by account."""
        endpoint: Any = {"scope": [RESULT_SCOPE], "lineitem": column.url}
        cells = list(AssignmentsGradesService(self, endpoint).get_grades())
        return {
            str(cell.user_id): rounded(100 * cell.result_score / (cell.result_maximum or 1))
            for cell in msgspec.convert(cells, list[Cell], strict=False)
            if cell.result_score is not None
        }

    def send(self, score: Score) -> None:
        is_new = bool(score.finished_at) and not score.is_submitted
        try:
            self._post(score, is_new)
        except LtiServiceException as error:
            if not (is_new and error.response.status_code == HTTPStatus.UNPROCESSABLE_ENTITY):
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
            if origin(next_page) not in self._platform.spellings(origin(url)):
                raise PlatformError(_("The platform’s list goes on at another host."))
            if self._pages >= _MOST_PAGES:
                raise PlatformError(_("The platform’s list does not end."))
        else:
            self._pages = 0
        reply["next_page_url"] = next_page
        return reply

    def get_access_token(self, scopes: Sequence[str]) -> str:
        try:
            return super().get_access_token(scopes)
        except LtiServiceException as error:
            failure = answered(error.response)
            if 400 <= failure.status < 500 and failure.status != HTTPStatus.TOO_MANY_REQUESTS:
                advice = _(
                    "The platform would not give Cardinal access (HTTP %(status)s). Check the "
                    "client ID, that its services are on, and that it can reach Cardinal’s keys."
                )
                raise PlatformError(advice % {"status": failure.status}) from error
            # Without its status, which says nothing about the request that needed the token.
            raise PlatformError(str(failure), retry_after=failure.retry_after) from error

    def forget_token(self, scopes: Sequence[str]) -> None:
        cache.delete(self._scope_key(scopes))

    def _scope_key(self, scopes: Any) -> str:
        return "lti-token:" + sha256(ascii((self._client, sorted(scopes))).encode()).hexdigest()

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token: str | None = cache.get(scope_key)
        return token

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        cache.set(scope_key, access_token, float(expires_in or 0) - _TOKEN_MARGIN_SECONDS)
