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

from .. import Refused
from .claims import Member
from .models import Course, Learner, Platform, PlatformError, Score


def fetch(course: Course) -> list[Member]:
    """The course's learners, each once."""
    from .connection import connect

    with connect(course.platform) as connection:
        members = {
            member.subject: member for member in connection.members(course) if member.is_enrolled
        }
    # Moodle lists a non-editing teacher as a learner, though they launch as an instructor.
    return [member for member in members.values() if member.subject not in course.instructors]


def accounts_of(platform: Platform, members: Sequence[Member]) -> Accounts:
    positions = {member.subject: position for position, member in enumerate(members)}
    known = platform.learners.filter(subject__in=positions).select_related("student__school_class")
    return Accounts(
        by_position={positions[learner.subject]: learner.student for learner in known},
        student_ids=set(platform.learners.values_list("student", flat=True)),
    )


@transaction.atomic
def assign_accounts(
    platform: Platform, school_class: Class, pairs: Sequence[tuple[Member, Student]]
) -> None:
    """Give each account to the student beside it."""
    school_class.lock()
    members = {member.subject: member for member, _student in pairs}
    students = {member.subject: student for member, student in pairs}
    known = platform.learners.filter(Q(subject__in=students) | Q(student__in=students.values()))
    wrong = [learner for learner in known if students.get(learner.subject) != learner.student]
    scored = list(Score.objects.filter(learner__in=wrong).values_list("learner__subject", "column"))
    for learner in wrong:
        _undo_match(learner, members.get(learner.subject))
    for member, student in pairs:
        learner, _new = platform.learners.get_or_create(subject=member.subject, student=student)
        # The wrong child's scores are taken back, unless the outbox finds the right child's.
        for column in (column for subject, column in scored if subject == member.subject):
            learner.scores.create(column_id=column)
        student.refresh_from_db()
        applying.take_identifiers(student, member.child, from_platform=True)


def _undo_match(learner: Learner, member: Member | None) -> None:
    """Take back what the account gave the student, and sign out whoever came in by it."""
    student = learner.student
    if member:
        student.refresh_from_db()
        school_id, email = member.child.sis_id, member.child.email
        if student.sis_id == school_id and student.has_alias(FROM_PLATFORM, school_id):
            student.sis_id = ""
        if student.email == email:
            student.email = ""
        given = {alias(FROM_PLATFORM, school_id), alias("sis_id", school_id), alias("email", email)}
        student.aliases = [known for known in student.aliases if known not in given]
        student.save(update_fields=["sis_id", "email", "aliases"])
    Student.objects.filter(pk=student.pk).sign_out()
    learner.delete()


def admit(course: Course, school_class: Class, member: Member) -> Student:
    """The child who has launched. One who joined the course since its roster came is added."""
    learners = course.platform.learners.filter(subject=member.subject)
    if not learners.exists():
        _check_is_a_child(course, member)
        with transaction.atomic():
            applying.lock_school()
            school_class.lock()
            if not learners.exists():
                student = _match_or_enroll(course.platform, school_class, member)
                assign_accounts(course.platform, school_class, [(member, student)])
    return learners.select_related("student__user", "student__school_class").get().student


def _check_is_a_child(course: Course, member: Member) -> None:
    """A teacher can launch as a learner, as with Moodle's "Switch role to". The roster knows."""
    if member.teaches or member.subject in course.instructors:
        raise Refused(_("This account teaches in the course, so it is not added as a child."))
    try:
        if course.members_url and member.subject not in {
            listed.subject for listed in fetch(course)
        }:
            raise Refused(_("The course’s roster does not have this account as a student."))
    except PlatformError as error:
        if not error.is_refusal:  # A refusal means that it shares no roster after all.
            raise Refused(_("The roster did not come. %(why)s") % {"why": error}) from None


def _match_or_enroll(platform: Platform, school_class: Class, member: Member) -> Student:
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
