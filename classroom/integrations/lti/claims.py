"""The parts of a platform's messages that Cardinal reads. Platforms write null for "unknown"."""

from typing import Annotated, Any, Literal
from xml.sax.saxutils import unescape

from msgspec import Meta, Struct, field

from classroom.rosters.reading.names import split_name
from classroom.rosters.reading.roster import MAX_NAME_LENGTH, ListedChild

_CORE = "https://purl.imsglobal.org/spec/lti/claim/"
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
        return any(each in names or each.startswith(f"{_ROLES}/{role}#") for each in self.roles)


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


class Launch(Person, kw_only=True):
    sub: _Id
    nonce: str
    aud: str | list[str]
    azp: str | None = None
    roles: list[str] = field(name=f"{_CORE}roles")
    version: Literal["1.3.0"] = field(name=f"{_CORE}version")
    message_type: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = field(
        name=f"{_CORE}message_type"
    )
    deployment_id: _Id = field(name=f"{_CORE}deployment_id")
    context: _Context = field(name=f"{_CORE}context")
    resource_link: _ResourceLink | None = field(name=f"{_CORE}resource_link", default=None)
    lis: _Lis | None = field(name=f"{_CORE}lis", default=None)
    # PHP writes an empty mapping as a list.
    custom: dict[str, Any] | list[Any] | None = field(name=f"{_CORE}custom", default=None)
    roster: _Roster | None = field(
        name="https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice", default=None
    )
    grades: _Grades | None = field(
        name="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint", default=None
    )
    deep_linking: DeepLinking | None = field(
        name="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings", default=None
    )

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
    def activity(self) -> str:
        """The key that Cardinal put in the link, if it made the link."""
        return str(self.custom.get("activity", "")) if isinstance(self.custom, dict) else ""
