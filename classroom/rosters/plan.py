"""What importing a list would do, and what the teacher can choose for each child on it.

One plan serves a paste, a file, many classes and a platform's roster. Children are recognized
anywhere in the school, but a teacher changes only those whom they teach or have been offered.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db.models import Max, QuerySet, prefetch_related_objects
from django.utils.crypto import salted_hmac
from msgspec.structs import replace

from classroom.people.models import Class, Student, Teacher, User
from classroom.people.names import fold
from classroom.years.models import Handover

from .identity import Accounts, Match, goes_by, is_certain, recognize
from .reading.roster import ListedChild, Roster, Section

# Where a section goes: a class that is here, or the teacher of a new one.
Destination = Class | Teacher

# When a list has this many names from one class, they are its children and not namesakes.
_NO_COINCIDENCE = 3


def classes_in_reach(teacher: Teacher) -> QuerySet[Class]:
    classes = Class.objects.all() if teacher.is_administrator else teacher.classes.all()
    return classes.filter(is_remnant=False)


@dataclass(eq=False)
class Target:
    """A class that the list fills."""

    name: str
    destination: Destination
    rows: list["Row"] = field(default_factory=list)

    @property
    def school_class(self) -> Class | None:
        return self.destination if isinstance(self.destination, Class) else None

    @property
    def class_id(self) -> int:
        return self.school_class.pk if self.school_class else 0

    @property
    def is_needed(self) -> bool:
        """A new class is made only if somebody will be in it."""
        return bool(self.school_class) or any(row.joins or not row.choice for row in self.rows)


@dataclass(frozen=True)
class Option:
    """One answer to who a row is. With no `student` it is somebody new."""

    student: Student | None = None
    joins: bool = True  # Otherwise a student stays in their class, and somebody new is skipped.


@dataclass(eq=False)
class Row:
    position: int  # among the roster's children
    child: ListedChild
    target: Target
    options: list[Option]
    choice: Option | None  # None until the teacher has answered
    is_question: bool
    is_in_several: bool  # of the targets

    @property
    def student(self) -> Student | None:
        return self.choice.student if self.choice else None

    @property
    def outcome(self) -> str:
        if self.choice is None:
            return "unanswered"
        if self.student is None:
            return "new" if self.choice.joins else "left_out"
        if self.student.school_class_id == self.target.class_id:
            return "staying"
        return "arriving" if self.choice.joins else "elsewhere"

    @property
    def joins(self) -> bool:
        return bool(self.choice and self.choice.joins)

    @property
    def renames(self) -> bool:
        """A list that has only first names takes nobody's last name away."""
        student = self.student
        if student is None or not self.joins or goes_by(student, self.child.name):
            return False
        return bool(self.child.family_name or not student.family_name)


class Plan:
    def __init__(
        self,
        teacher: Teacher,
        roster: Roster,
        into: Class | Mapping[Section, Destination],
        accounts: Accounts | None = None,
    ) -> None:
        """`into` is one class for everyone, or a destination for each section that is wanted."""
        self.teacher, self.roster, self.accounts = teacher, roster, accounts
        self.is_by_section = not isinstance(into, Class)
        # Read first, so that whoever is added from here on has a higher id.
        self.last_user_id = User.objects.aggregate(last=Max("pk"))["last"]
        self.classes_in_reach = set(classes_in_reach(teacher).values_list("pk", flat=True))
        self._offered = set(Handover.objects.awaiting(teacher).values_list("students", flat=True))
        self.targets, placements = _place_children(roster, into)
        self._target_ids = {target.class_id for target in self.targets}
        classmates = Student.objects.filter(school_class__in=self._target_ids)
        self._classmates = classmates.select_related("school_class")

        matches = [
            Match(child, [target.class_id for target in placement])
            for child, placement in zip(roster.children, placements, strict=True)
        ]
        recognize(matches, accounts)
        recognized = [match.student for match in matches if match.student]
        candidates = [student for match in matches for student in match.candidates]
        prefetch_related_objects(
            recognized + candidates, "past_stays", "school_class__teachers__user"
        )
        self._recognized_ids = {student.pk for student in recognized}
        self._times_listed = Counter(fold(child.name) for child in roster.children)
        self._namesakes_by_class = Counter(
            match.candidates[0].school_class_id
            for match in matches
            if match.candidates and goes_by(match.candidates[0], match.child.name)
        )

        self.unplaced = [match.child for match in matches if not match.class_ids]
        self.rows = [
            self._row(position, matches[position], placement)
            for position, placement in enumerate(placements)
            if placement
        ]
        for row in self.rows:
            row.target.rows.append(row)

    def _row(self, position: int, match: Match, placement: dict[Target, str]) -> Row:
        """A child has one class: the one that they are in if it is listed, or else the first."""
        students = [match.student] if match.student else self._worth_asking(match)
        present_id = students[0].school_class_id if students else None
        target = min(placement, key=lambda target: target.class_id != present_id)
        child = replace(match.child, section=placement[target] or match.child.section)
        options = [option for student in students for option in self._options(student, target)]
        is_question = bool(students) and not match.student
        if self._may_be_another(position, match):
            options.append(Option())
            if self.accounts:
                options += map(Option, self._classmates)
        if is_question or (self.accounts and not match.student):
            options.append(Option(joins=False))
        must_answer = is_question and not self._is_likely(child, students, target)
        choice = None if must_answer else options[0]
        options = list(dict.fromkeys(options))
        return Row(position, child, target, options, choice, is_question, len(placement) > 1)

    def _worth_asking(self, match: Match) -> list[Student]:
        """A first name alone is too common to ask about in other teachers' classes."""
        return [
            student
            for student in match.candidates
            if match.child.family_name
            or fold(student.name) != fold(match.child.name)
            or self._may_move(student)
            or self._namesakes_by_class[student.school_class_id] >= _NO_COINCIDENCE
            or any(stay.school_class_id in self.classes_in_reach for stay in student.stays)
        ]

    def _options(self, student: Student, target: Target) -> list[Option]:
        """The first is what happens unless the teacher says otherwise."""
        join, leave = Option(student), Option(student, joins=False)
        if student.school_class_id == target.class_id:
            return [join]
        if not self._may_move(student):
            return [leave]
        return [join, leave] if self._should_move(student, target) else [leave, join]

    def _may_move(self, student: Student) -> bool:
        return student.school_class_id in self.classes_in_reach or student.pk in self._offered

    def _should_move(self, student: Student, target: Target) -> bool:
        if student.pk in self._offered:
            return True
        # The list may be out of date, and must not quietly undo a teacher's move.
        if any(not stay.ended_year for stay in student.stays_in(target.class_id)):
            return False
        return bool(student.school_class.archived_at) or student.school_class_id in self._target_ids

    def _is_likely(self, child: ListedChild, candidates: list[Student], target: Target) -> bool:
        """Whether "yes" can be filled in: one child has the name, and it is no surprise."""
        student = candidates[0]
        if len(candidates) > 1 or self._times_listed[fold(child.name)] > 1:
            return False
        if not goes_by(student, child.name) or student.school_class_id == target.class_id:
            return False
        return (
            (self._may_move(student) and self._should_move(student, target))
            or bool(student.stays_in(target.class_id))
            or self._namesakes_by_class[student.school_class_id] >= _NO_COINCIDENCE
        )

    def _may_be_another(self, position: int, match: Match) -> bool:
        """Whether the teacher may say that this is not the student who was recognized."""
        if match.student is None:
            return True
        if not self.accounts:
            return not is_certain(match, match.student)
        # Only their own teachers may part a child in a current class from their account.
        is_free = self._may_move(match.student) or bool(match.student.school_class.archived_at)
        return is_free or position not in self.accounts.by_position

    def unlisted(self) -> dict[Class, list[Student]]:
        """Who is in these classes and not on the list, and so may have left the school."""
        classes = Class.objects.filter(pk__in=self._target_ids)
        if self.is_by_section:
            classes |= classes_in_reach(self.teacher).exclude(archived_at=None)
            classes |= self.teacher.classes.all()
        accounted_for = self._recognized_ids | {row.student.pk for row in self.rows if row.student}
        in_doubt = (option for row in self.rows if not row.choice for option in row.options)
        accounted_for |= {option.student.pk for option in in_doubt if option.student}
        students = Student.objects.filter(school_class__in=classes, leaver=None, handovers=None)
        by_class = defaultdict(list)
        for student in students.select_related("school_class"):
            if student.pk not in accounted_for:
                by_class[student.school_class].append(student)
        return dict(sorted(by_class.items(), key=lambda item: item[0].name))

    @property
    def totals(self) -> Counter[str]:
        totals = Counter(row.outcome for row in self.rows)
        totals["classes"] = sum(target.is_needed and not target.class_id for target in self.targets)
        return totals

    @property
    def fingerprint(self) -> str:
        """The same for two plans that offer the same choices."""
        offered = [
            (
                row.child,
                row.target.name,
                row.target.class_id or -row.target.destination.pk,
                [(option.student.pk, option.joins) for option in row.options if option.student],
            )
            for row in self.rows
        ]
        return salted_hmac(__name__, ascii(offered), algorithm="sha256").hexdigest()


def class_called(name: str, teacher: Teacher) -> Class | None:
    return teacher.classes.current().filter(name=name).first()


def _place_children(
    roster: Roster, into: Class | Mapping[Section, Destination]
) -> tuple[list[Target], list[dict[Target, str]]]:
    """All the targets, and each child's targets with the name of the section behind each."""
    if isinstance(into, Class):
        target = Target(into.name, into)
        return [target], [{target: ""} for _child in roster.children]
    # Sections that go to the same class share a target.
    targets: dict[tuple[Destination, str], Target] = {}
    target_of = {}
    for section, destination in into.items():
        if isinstance(destination, Teacher):
            destination = class_called(section.name, destination) or destination
        name = destination.name if isinstance(destination, Class) else section.name
        target_of[section] = targets.setdefault((destination, name), Target(name, destination))
    return list(targets.values()), [
        {target_of[section]: section.name for section in sections if section in target_of}
        for sections in roster.memberships
    ]
