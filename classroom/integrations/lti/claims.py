"""The parts of a platform's messages that Cardinal reads. Platforms write null for "unknown"."""

from typing import Annotated, Any, Literal
from xml.sax.saxutils import unescape

from msgspec import Meta, Struct

from classroom.rosters.reading.names import split_name
from classroom.rosters.reading.roster import MAX_NAME_LENGTH, ListedChild

_AGS = "https://purl.imsglobal.org/spec/lti-ags/scope/"
SCORE_SCOPE = f"{_AGS}score"
RESULT_SCOPE = f"{_AGS}result.readonly"
COLUMN_SCOPES = (f"{_AGS}lineitem.readonly", f"{_AGS}lineitem")
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"

# The claim behind each field of a `Launch` that does not have its claim's name.
_CORE_FIELDS = "roles version message_type deployment_id context resource_link lis custom"
_CLAIMS = {
    **{name: f"https://purl.imsglobal.org/spec/lti/claim/{name}" for name in _CORE_FIELDS.split()},
    "roster": "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice",
    "grades": "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint",
    "deep_linking": "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings",
}
_ROLES = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"

_Id = Annotated[str, Meta(pattern=r"^[^\x00]{1,255}\Z")]


def plain(text: str | None, longest: int = MAX_NAME_LENGTH) -> str:
    # Moodle writes & as &amp;. HTML's own unescape would also turn "R&copy" into "R©".
    return " ".join(unescape(text or "").replace("\0", "").split())[:longest]


class Person(Struct, kw_only=True):
    roles: list[str]
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    email: str | None = None

    @property
    def is_learner(self) -> bool:
        return self._has_role("Learner") and _TEST_USER not in self.roles

    @property
    def teaches(self) -> bool:
        """In this course, whatever they are in the school."""
        return self._has_role("Instructor")

    @property
    def is_instructor(self) -> bool:
        """A learner who helps to teach gets none of an instructor's powers."""
        return self.teaches and not self._has_role("Learner")

    def _has_role(self, role: str) -> bool:
        names = (role, f"{_ROLES}#{role}")
        return any(held in names or held.startswith(f"{_ROLES}/{role}#") for held in self.roles)


class Member(Person, kw_only=True):
    """One row of a course's roster."""

    user_id: _Id | int
    status: str | None = None
    lis_person_sourcedid: str | None = None

    @property
    def subject(self) -> str:
        return str(self.user_id)

    @property
    def is_enrolled(self) -> bool:
        return self.is_learner and not self.teaches and self.status in (None, "Active")

    @property
    def child(self) -> ListedChild:
        """The given name is blank if the platform shares no names."""
        names = plain(self.given_name), plain(self.family_name)
        given, family = names if names[0] else split_name(plain(self.name))
        school_id = plain(self.lis_person_sourcedid)
        # A variable that the platform could not fill in comes as its own name.
        school_id = "" if school_id.startswith("$") else school_id
        return ListedChild(given, family, sis_id=school_id, email=plain(self.email, 254))


class Cell(Struct, rename="camel"):
    """What a course's gradebook holds for one learner, which LTI calls a result."""

    user_id: _Id | int
    result_score: float | None = None
    result_maximum: float | None = None


class _Context(Struct):
    id: _Id
    title: str | None = None
    label: str | None = None


class _ResourceLink(Struct):
    id: _Id


class _Lis(Struct):
    person_sourcedid: str | None = None


class _Roster(Struct):
    context_memberships_url: str | None = None


class _Grades(Struct):
    scope: list[_Id] = []
    lineitems: str | None = None
    lineitem: str | None = None


class DeepLinking(Struct):
    deep_link_return_url: str
    accept_types: list[str]
    data: Any = None


class Launch(Person, kw_only=True, rename=_CLAIMS):
    sub: _Id
    nonce: str
    aud: str | list[str]
    azp: str | None = None
    roles: list[str]  # again, so that it is renamed
    version: Literal["1.3.0"]
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"]
    deployment_id: _Id
    context: _Context
    resource_link: _ResourceLink | None = None
    lis: _Lis | None = None
    custom: dict[str, Any] | list[Any] | None = None  # PHP writes an empty mapping as a list.
    roster: _Roster | None = None
    grades: _Grades | None = None
    deep_linking: DeepLinking | None = None

    def __post_init__(self) -> None:
        if self.message_type == "LtiResourceLinkRequest":
            self.deep_linking = None
            if not self.resource_link:
                raise ValueError("It names no resource link")
        elif not self.deep_linking or "ltiResourceLink" not in self.deep_linking.accept_types:
            raise ValueError("It does not accept a resource link")

    @property
    def member(self) -> Member:
        person = {name: getattr(self, name) for name in Person.__struct_fields__}
        school_id = self.lis.person_sourcedid if self.lis else None
        return Member(user_id=self.sub, lis_person_sourcedid=school_id, **person)

    @property
    def activity_key(self) -> str:
        """The key that Cardinal put in the link, if it made the link."""
        return str(self.custom.get("activity", "")) if isinstance(self.custom, dict) else ""
