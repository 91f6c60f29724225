"""What importing a list would do, and what the teacher can choose for each child on it.

One plan serves a paste, a file, many classes and a platform's roster. Children are recognized
anywhere in the school, but a teacher changes only those whom they teach or have been offered.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Max, QuerySet, prefetch_related_objects
from django.utils.crypto import salted_hmac
from msgspec.structs import replace

from classroom.people.models import Class, Student, Teacher, User
from classroom.people.names import fold
from classroom.years.models import Handover

from .identity import Accounts, Match, has_name, is_certain, recognize
from .reading import RosterStudent
from .reading.school import SchoolList

# For a section: a class that is here, the teacher of a new one, or None to leave it out.
Destination = Class | Teacher | None

# This many names from one class are that class, and not so many namesakes.
_NO_COINCIDENCE = 3


def classes_in_reach(teacher: Teacher) -> QuerySet[Class]:
    classes = Class.objects.all() if teacher.is_administrator else teacher.classes.all()
    return classes.filter(is_remnant=False)


@dataclass(eq=False)
class Target:
    """A class that the list fills."""

    name: str
    destination: Class | Teacher
    rows: list["Row"] = field(default_factory=list)

    @property
    def school_class(self) -> Class | None:
        return self.destination if isinstance(self.destination, Class) else None

    @property
    def class_id(self) -> int:
        return self.school_class.pk if self.school_class else 0

    def having(self, outcome: str) -> list["Row"]:
        return [row for row in self.rows if row.outcome == outcome]


@dataclass(frozen=True)
class Option:
    """Who a row is. With no `student` it is somebody new, who is left out unless they join."""

    student: Student | None = None
    joins: bool = True  # Otherwise they are left in the class that they are in.


@dataclass(eq=False)
class Row:
    number: int
    child: RosterStudent
    target: Target
    options: list[Option]
    choice: Option | None  # None until the teacher has answered
    is_question: bool = False
    is_in_several: bool = False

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
        if student is None or not self.joins or has_name(student, self.child):
            return False
        return bool(self.child.family_name or not student.family_name)


class Plan:
    def __init__(
        self,
        teacher: Teacher,
        listed: SchoolList,
        destinations: Sequence[Destination],
        accounts: Accounts | None = None,
    ) -> None:
        self.teacher, self.listed, self.accounts = teacher, listed, accounts
        # Read first, so that whoever is added from here on has a higher id.
        self.last_user_id = User.objects.aggregate(last=Max("pk"))["last"]
        self.reach = set(classes_in_reach(teacher).values_list("pk", flat=True))
        offers = Handover.objects.awaiting(teacher)
        self.offered = set(offers.values_list("students", flat=True))
        by_section = _targets(listed, destinations)
        self.targets = [target for target in dict.fromkeys(by_section) if target]
        self._updated = {target.class_id for target in self.targets}

        # For each child, the classes that the list puts them in, each with its section's name.
        places = [
            {target: listed.sections[at].name for at in own if (target := by_section[at])}
            for own in listed.places
        ]
        class_ids = [[target.class_id for target in own] for own in places]
        matches = recognize(listed.students, class_ids, accounts)
        known = [one for match in matches for one in (match.student, *match.candidates) if one]
        prefetch_related_objects(known, "past_stays", "school_class__teachers__user")
        self._names = Counter(fold(child.name) for child in listed.students)
        self._named_from = Counter(
            match.candidates[0].school_class_id
            for child, match in zip(listed.students, matches, strict=True)
            if match.candidates and has_name(match.candidates[0], child)
        )
        members = Student.objects.filter(school_class__in=self._updated)
        self._classmates = members.select_related("school_class")
        self.rows: list[Row] = []
        self.unplaced: list[RosterStudent] = []
        for number, (child, own, match) in enumerate(
            zip(listed.students, places, matches, strict=True)
        ):
            if own:
                self.rows.append(row := self._row(number, child, own, match))
                row.target.rows.append(row)
            else:
                self.unplaced.append(child)
        self._sure = {match.student.pk for match in matches if match.student}

    def _row(
        self, number: int, child: RosterStudent, places: dict[Target, str], match: Match
    ) -> Row:
        """A child has one class: the one that they are in if it is listed, or else the first."""
        people = [match.student] if match.student else self._worth_asking(child, match.candidates)
        present = people[0].school_class_id if people else None
        target = next((one for one in places if one.class_id == present), next(iter(places)))
        child = replace(child, section=places[target] or child.section)
        options = [option for student in people for option in self._options(student, target)]
        is_question = bool(people) and not match.student
        is_presumed = not is_question or self._is_likely(child, people, target)
        choice = options[0] if options and is_presumed else None if options else Option()
        if self._can_differ(number, child, match.student):
            options.append(Option())
            if self.accounts:
                options += map(Option, self._classmates)
        if is_question or (self.accounts and not match.student):
            options.append(Option(joins=False))
        options = list(dict.fromkeys(options))
        return Row(number, child, target, options, choice, is_question, len(places) > 1)

    def _worth_asking(self, child: RosterStudent, candidates: list[Student]) -> list[Student]:
        """A first name alone is too common to ask about in other teachers' classes."""
        return [
            student
            for student in candidates
            if child.family_name
            or fold(student.name) != fold(child.name)
            or self._may_move(student)
            or self._named_from[student.school_class_id] >= _NO_COINCIDENCE
            or any(stay.school_class_id in self.reach for stay in student.stays)
        ]

    def _options(self, student: Student, target: Target) -> list[Option]:
        """The first is what happens unless the teacher says otherwise."""
        join, leave = Option(student), Option(student, joins=False)
        if student.school_class_id == target.class_id:
            return [join]
        if not self._may_move(student):
            return [leave]
        return [join, leave] if self._is_expected(student, target) else [leave, join]

    def _may_move(self, student: Student) -> bool:
        return student.school_class_id in self.reach or student.pk in self.offered

    def _is_expected(self, student: Student, target: Target) -> bool:
        if student.pk in self.offered:
            return True
        # The list may be out of date, and must not quietly undo a teacher's move.
        if any(not stay.ended_year for stay in student.stays_in(target.class_id)):
            return False
        return bool(student.school_class.archived_at) or student.school_class_id in self._updated

    def _is_likely(self, child: RosterStudent, candidates: list[Student], target: Target) -> bool:
        """Whether "yes" can be filled in: one child has the name, and it is no surprise."""
        student = candidates[0]
        if len(candidates) > 1 or self._names[fold(child.name)] > 1:
            return False
        if not has_name(student, child) or student.school_class_id == target.class_id:
            return False
        return (
            (self._may_move(student) and self._is_expected(student, target))
            or bool(student.stays_in(target.class_id))
            or self._named_from[student.school_class_id] >= _NO_COINCIDENCE
        )

    def _can_differ(self, number: int, child: RosterStudent, student: Student | None) -> bool:
        if student is None:
            return True
        if not self.accounts:
            return not is_certain(student, child)
        # Only their own teachers may part a child in a current class from their account.
        is_free = self._may_move(student) or bool(student.school_class.archived_at)
        return is_free or number not in self.accounts.settled

    def unlisted(self, *, whole_school: bool) -> dict[Class, list[Student]]:
        """Who is in these classes and not on the list, and so may have left the school."""
        classes = Class.objects.filter(pk__in=self._updated)
        if whole_school:
            classes |= classes_in_reach(self.teacher).exclude(archived_at=None)
            classes |= self.teacher.classes.all()
        accounted_for = self._sure | {row.student.pk for row in self.rows if row.student}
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
        totals["classes"] = sum(not one.school_class for one in self.targets if is_needed(one))
        return totals

    @property
    def fingerprint(self) -> str:
        """The same for two plans that offer the same choices."""
        offered = [
            (
                row.child,
                row.target.name,
                row.target.class_id or -row.target.destination.pk,
                [(one.student.pk, one.joins) for one in row.options if one.student],
            )
            for row in self.rows
        ]
        return salted_hmac(__name__, ascii(offered), algorithm="sha256").hexdigest()


def is_needed(target: Target) -> bool:
    """A new class is made only if somebody will be in it."""
    return bool(target.school_class) or any(row.joins or not row.choice for row in target.rows)


def class_called(name: str, teacher: Teacher) -> Class | None:
    return teacher.classes.current().filter(name=name).first()


def _targets(listed: SchoolList, destinations: Sequence[Destination]) -> list[Target | None]:
    """One for each section. Sections that go to the same class share theirs."""
    targets: dict[tuple[Class | Teacher, str], Target] = {}
    by_section: list[Target | None] = []
    for section, destination in zip(listed.sections, destinations, strict=True):
        if destination is None:
            by_section.append(None)
            continue
        if isinstance(destination, Teacher):
            destination = class_called(section.name, destination) or destination
        name = destination.name if isinstance(destination, Class) else section.name
        by_section.append(targets.setdefault((destination, name), Target(name, destination)))
    return by_section
