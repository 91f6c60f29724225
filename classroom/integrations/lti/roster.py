"""Which child each of a course's learners is."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from classroom.people import enrollment, importing
from classroom.people.matching import match_among, surely_same
from classroom.people.models import Class, Student
from classroom.rosters.reading import RosterStudent

from . import services
from .claims import Member
from .handshake import Refused
from .models import Course, Learner, Platform, Score


class Row(NamedTuple):
    member: Member
    # Who they are, or seem to be. That child may be in another class.
    student: Student | None
    is_settled: bool


def fetch(course: Course) -> list[Member]:
    with services.connect(course.platform) as platform:
        members = platform.members(course)
    return list({each.subject: each for each in members if each.is_enrolled}.values())


def compare(platform: Platform, school_class: Class, members: Sequence[Member]) -> list[Row]:
    """As in an import, a name will do within the class. Beyond it an identifier must agree too."""
    accounts = platform.learners.filter(subject__in=[each.subject for each in members])
    settled = {each.subject: each.student for each in accounts.select_related("student")}
    free = Student.objects.exclude(lti_accounts__platform=platform).order_by("pk")
    others = free.exclude(school_class=school_class)
    near = [*free.filter(school_class=school_class), *others.filter(former_classes=school_class)]
    known = settled | _match(members, settled, partial(match_among, near))
    far = (
        others.alias(school_id=Lower("sis_id"), address=Lower("email"))
        .filter(
            Q(school_id__in={each.child.sis_id.lower() for each in members} - {""})
            | Q(address__in={each.child.email.lower() for each in members} - {""})
        )
        .exclude(former_classes=school_class)
    )
    known |= _match(members, known, partial(match_among, far, same=surely_same))
    return [Row(each, known.get(each.subject), each.subject in settled) for each in members]


def _match(
    members: Sequence[Member],
    known: Container[str],
    find: Callable[[list[RosterStudent]], list[Student | None]],
) -> dict[str, Student]:
    unknown = [each for each in members if each.subject not in known]
    found = find([each.child for each in unknown]) if unknown else []
    return {each.subject: student for each, student in zip(unknown, found, strict=True) if student}


@transaction.atomic
def settle(
    platform: Platform, school_class: Class, choices: Sequence[tuple[Member, Student | None]]
) -> None:
    """Give each account to the child beside it, or to a new one. Nobody is renamed or removed."""
    school_class.lock()
    children = {each.subject: student or Student(**asdict(each.child)) for each, student in choices}
    enrollment.enroll(school_class, [each for each in children.values() if not each.pk])
    accounts = platform.learners.select_related("student")
    held = accounts.filter(Q(subject__in=children) | Q(student__in=children.values()))
    wrong = [each for each in held if children.get(each.subject) != each.student]
    marked = list(Score.objects.filter(learner__in=wrong).values_list("learner__subject", "column"))
    members = {each.subject: each for each, _student in choices}
    for account in wrong:
        _part(account, members.get(account.subject))
    for member, student in choices:
        account, _new = accounts.get_or_create(
            platform=platform, subject=member.subject, student=children[member.subject]
        )
        # The wrong child's scores are taken back, unless the outbox finds the right child's.
        for column in (column for subject, column in marked if subject == member.subject):
            account.scores.create(column_id=column)
        if student:
            importing.fill_in(student, member.child)


def _part(account: Learner, member: Member | None) -> None:
    """Undo a wrong match. Whoever came in by it is still signed in as that child."""
    child = Student.objects.filter(pk=account.student_id)
    child.sign_out()
    if member:
        child.filter(sis_id=member.child.sis_id).update(sis_id="")
        child.filter(email=member.child.email).update(email="")
    account.delete()


def admit(platform: Platform, school_class: Class, member: Member) -> Student:
    """The child who has launched. One who joined the course since its roster came is added."""
    accounts = platform.learners.filter(subject=member.subject)
    if not accounts.exists():
        with transaction.atomic():
            school_class.lock()
            [row] = compare(platform, school_class, [member])
            if not row.is_settled:
                _check_beyond_doubt(platform, school_class, row)
                settle(platform, school_class, [(member, row.student)])
    return accounts.select_related("student__user", "student__school_class").get().student


def _check_beyond_doubt(platform: Platform, school_class: Class, row: Row) -> None:
    child = row.member.child
    if not child.given_name:
        raise Refused(_("The platform shares no names, so Cardinal cannot tell who this is."))
    if row.student is None:
        return
    if row.student.school_class_id != school_class.pk:
        raise Refused(_("This child seems to be in another class in Cardinal."))
    others = school_class.students.exclude(lti_accounts__platform=platform).exclude(
        pk=row.student.pk
    )
    if importing.could_be_namesake(child, row.student) and any(match_among(others, [child])):
        raise Refused(_("Two children here have this name. Update the roster to say who is who."))
