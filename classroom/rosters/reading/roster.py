"""What was found in a class list."""

from collections.abc import Sequence

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from .document import RosterError

MAX_NAME_LENGTH = 100  # also of an identifier or a section


class Field(TextChoices):
    """What a column holds. Canvas's ID cannot be chosen: a wrong one grades the wrong child."""

    NAME = "name", _("Whole name")
    REVERSED_NAME = "reversed_name", _("Whole name, last name first")
    GIVEN_NAME = "given_name", _("First name")
    FAMILY_NAME = "family_name", _("Last name")
    SECOND_FAMILY_NAME = "second_family_name", _("Second last name")
    SIS_ID = "sis_id", _("Student ID")
    LOGIN = "login", _("Username")
    EMAIL = "email", _("Email")
    SECTION = "section", _("Section")


class Reason(TextChoices):
    """Why a row was left out."""

    HEADING = "heading", _("A title, heading or note")
    NO_NAME = "no_name", _("No name")
    NAME_TOO_LONG = "name_too_long", _("Too long to be a name")
    TEST_STUDENT = "test_student", _("A test student")
    NOT_A_STUDENT = "not_a_student", _("Its role is not student")
    NOT_ENROLLED = "not_enrolled", _("Its status is not enrolled")
    REPEATED = "repeated", _("The same name and ID as an earlier row")
    NO_SECTION = "no_section", _("In no section")
    OTHER_WORKSHEET = "other_worksheet", _("A worksheet with no clear column of names")


class ListedChild(Struct, frozen=True):
    """A child as a list has them. The record that Cardinal stores is a `Student`."""

    given_name: str
    family_name: str = ""
    canvas_id: str = ""
    sis_id: str = ""
    login: str = ""
    email: str = ""
    section: str = ""

    @property
    def name(self) -> str:
        return f"{self.given_name} {self.family_name}".strip()


class Section(Struct, frozen=True):
    name: str
    teacher: str = ""  # as the list has them: a name, a username or an address


class LeftOut(Struct, frozen=True):
    row: int
    label: str
    reason: Reason


class Column(Struct, frozen=True):
    """Enough of a column for a teacher to know it."""

    index: int
    heading: str  # "Column 2" where the list has no header
    samples: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.heading} ({'; '.join(self.samples[:2])})" if self.samples else self.heading


class Roster(Struct, frozen=True):
    children: Sequence[ListedChild]
    memberships: Sequence[tuple[Section, ...]] = ()  # the sections of each child, in their order
    left_out: Sequence[LeftOut] = ()
    gone: Sequence[ListedChild] = ()  # no longer enrolled, and with no current row
    columns: dict[Field, int] = {}  # those that were read
    all_columns: Sequence[Column] = ()
    sections: Sequence[str] = ()  # all in the file, whichever was chosen
    unknown_statuses: dict[str, int] = {}  # as written, with how many rows have each


class ColumnsUnclear(RosterError):
    """The teacher must say which of `all_columns` has the names. `columns` is what is known."""

    def __init__(self, message: str, all_columns: list[Column], columns: dict[Field, int]) -> None:
        super().__init__(message)
        self.all_columns, self.columns = all_columns, columns
