"""Which child each of a course's learners is. The matching is that of any other list."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from classroom.people import enrollment
from classroom.people.models import Class, Student
from classroom.people.models.students import alias
from classroom.rosters import applying
from classroom.rosters.identity import FROM_PLATFORM, Accounts, Match, recognize

from . import services
from .claims import Member
from .handshake import Refused
from .models import Course, Learner, Platform, Score


def fetch(course: Course) -> list[Member]:
    with services.connect(course.platform) as platform:
        members = platform.members(course)
    return list({member.subject: member for member in members if member.is_enrolled}.values())


def accounts_of(platform: Platform, members: Sequence[Member]) -> Accounts:
    listed = platform.learners.filter(subject__in=[member.subject for member in members])
    known = {one.subject: one.student for one in listed.select_related("student__school_class")}
    return Accounts(
        by_position={
            row: known[one.subject] for row, one in enumerate(members) if one.subject in known
        },
        student_ids=set(platform.learners.values_list("student", flat=True)),
    )


@transaction.atomic
def settle(
    platform: Platform, school_class: Class, pairs: Sequence[tuple[Member, Student]]
) -> None:
    """Give each account to the child beside it."""
    school_class.lock()
    children = {member.subject: student for member, student in pairs}
    held = platform.learners.filter(Q(subject__in=children) | Q(student__in=children.values()))
    wrong = [account for account in held if children.get(account.subject) != account.student]
    marked = list(Score.objects.filter(learner__in=wrong).values_list("learner__subject", "column"))
    members = {member.subject: member for member, _student in pairs}
    for account in wrong:
        _part(account, members.get(account.subject))
    for member, student in pairs:
        account, _new = platform.learners.get_or_create(subject=member.subject, student=student)
        # The wrong child's scores are taken back, unless the outbox finds the right child's.
        for column in (column for subject, column in marked if subject == member.subject):
            account.scores.create(column_id=column)
        student.refresh_from_db()
        applying.take_identifiers(student, member.child, from_platform=True)


def _part(account: Learner, member: Member | None) -> None:
    """Undo a wrong match. Whoever came in by it is still signed in as that child."""
    student = account.student
    if member:
        student.refresh_from_db()
        school_id, email = member.child.sis_id, member.child.email
        if student.sis_id == school_id and student.has_alias(FROM_PLATFORM, school_id):
            student.sis_id = ""
        if student.email == email:
            student.email = ""
        taken_in = {
            alias(FROM_PLATFORM, school_id),
            alias("sis_id", school_id),
            alias("email", email),
        }
        student.aliases = [one for one in student.aliases if one not in taken_in]
        student.save(update_fields=["sis_id", "email", "aliases"])
    Student.objects.filter(pk=student.pk).sign_out()
    account.delete()


def admit(platform: Platform, school_class: Class, member: Member) -> Student:
    """The child who has launched. One who joined the course since its roster came is added."""
    accounts = platform.learners.filter(subject=member.subject)
    if not accounts.exists():
        with transaction.atomic():
            applying.lock_school()
            school_class.lock()
            if not accounts.exists():
                settle(
                    platform,
                    school_class,
                    [(member, _beyond_doubt(platform, school_class, member))],
                )
    return accounts.select_related("student__user", "student__school_class").get().student


def _beyond_doubt(platform: Platform, school_class: Class, member: Member) -> Student:
    """Nobody is there to answer a question, so a launch that would raise one is refused."""
    if not member.child.given_name:
        raise Refused(_("The platform shares no names, so Cardinal cannot tell who this is."))
    match = Match(member.child, [school_class.pk])
    recognize([match], accounts_of(platform, [member]))
    people = [match.student] if match.student else match.candidates
    if not people:
        student = applying.newcomer(member.child, from_platform=True)
        enrollment.enroll(school_class, [student])
        return student
    if people[0].school_class_id != school_class.pk:
        raise Refused(_("This child seems to be in another class in Cardinal."))
    if not match.student:
        raise Refused(_("This child may be here already. Update the roster to say who is who."))
    return match.student
